#pragma once

#include "cli/options.h"
#include "triage/test_case.h"

static inline Setup setup_of(const Options *options) {
    return (Setup){.backend = options->backend,
                   .base = options->base,
                   .flags = options->flags,
                   .level_given = options->level_given,
                   .relocation_given = options->relocation_given,
                   .timeout_seconds = options->timeout_seconds,
                   .jobs = options->jobs,
                   .shard = options->shard,
                   .shards = options->shards};
}
