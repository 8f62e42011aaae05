#include "cli/prove_options.h"

static char **values_of(const Options *options, const char *flag) {
    return arena_own(options->values, options_values_of(options, flag), (GDestroyNotify)g_strfreev);
}

void prove_job_fill(ProveJob *job, const Options *options, bool no_cache) {
    job->paths = options->arguments;
    job->include_folders = values_of(options, "-I");
    job->defines = values_of(options, "-D");
    job->timeout_seconds = options->timeout_seconds;
    job->jobs = options->jobs;
    job->shard = options->shard;
    job->shards = options->shards;
    job->flags = options->flags;
    job->no_cache = no_cache;
}
