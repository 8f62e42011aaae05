#pragma once

#include "triage/classify.h"

// Each returns new members for a group. Past the worker's deadline it makes do with less.

// Its reduced case, and how that fails.
json_t *group_reduce(const TriageWorker *worker, const json_t *group);
// Once it has its case: whether it is flaky, its cause, and which `releases` (from releases_find)
// have it.
json_t *group_analyse(const TriageWorker *worker, const json_t *group, json_t *releases);
