// Runs numbered items in forked workers, so that one item's crash or hang costs only that item.
#pragma once

#include <jansson.h>
#include <stddef.h>

typedef struct PoolJob {
    size_t count;
    unsigned workers;
    // A worker that spends longer than this on one item is killed and replaced.
    double kill_after_seconds;
    void *context;
    // Runs in a worker, which sees the parent's memory as it was at the fork. Returns a new value.
    json_t *(*work)(void *context, size_t index);
    // Runs in the parent, in index order. Either `answer` (borrowed) is set, or `failure` says how
    // the worker ended.
    void (*done)(void *context, size_t index, json_t *answer, const char *failure);
} PoolJob;

void pool_run(const PoolJob *job);
