#include "fuzz/campaign/recheck.h"

#include "support/clock.h"
#include "support/pool.h"
#include "triage/known.h"

#include <math.h>

// Of a campaign's time. Buckets that are left by then stay as they were.
static const double RECHECK_SHARE = 0.25;

typedef struct Recheck {
    const CampaignOptions *options;
    json_t *buckets;
    GPtrArray *names;
    double deadline;
} Recheck;

static void *run_finding(void *context, size_t index) {
    const Recheck *recheck = context;
    const CampaignOptions *options = recheck->options;
    const char *name = recheck->names->pdata[index];
    const json_t *bucket = json_object_get(recheck->buckets, name);
    g_autofree char *path = g_build_filename(options->out, json_text_at(bucket, "file"), NULL);
    Setup setup = {.backend = options->backend, .timeout_seconds = options->timeout_seconds};
    Identity had = {verdict_named(json_text_at(bucket, "verdict")), .cause = name};
    bool is_fixed = clock_seconds() < recheck->deadline
                        ? case_is_fixed(&setup, path, had)
                        : json_is_true(json_object_get(bucket, "fixed"));
    Result *result = result_new(name, path, had.verdict);
    result->change = is_fixed ? CHANGE_FIXED : CHANGE_SAME;
    return result;
}

static void take_finding(void *context, size_t index, void *answer,
                         G_GNUC_UNUSED const char *failure) {
    const Recheck *recheck = context;
    const Result *result = answer;
    json_t *bucket = json_object_get(recheck->buckets, recheck->names->pdata[index]);
    json_object_del(bucket, "fixed");
    if (!result || result->change != CHANGE_FIXED)
        return;
    json_object_set_new(bucket, "fixed", json_true());
    json_object_set_new(bucket, "instructions", json_integer(INT_MAX));
    json_object_del(bucket, "causes");
}

void recheck_buckets(json_t *buckets, const CampaignOptions *options) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *name = NULL;
    json_t *bucket = NULL;
    json_object_foreach (buckets, name, bucket)
        if (!strstr(name, WRONG_CHECKSUM)) // which the validator cannot see
            g_ptr_array_add(names, (char *)name);
    double seconds = options->seconds > 0 ? RECHECK_SHARE * options->seconds : INFINITY;
    Recheck recheck = {options, buckets, names, clock_seconds() + seconds};
    pool_run(&(PoolJob){names->len, options->jobs, 0, &RESULT_TYPE, &recheck, run_finding,
                        take_finding});
}
