// The rules that a job is to decide.
#pragma once

#include "verify/prove/judge.h"
#include "verify/prove/prove.h"

typedef struct DocketItem {
    const Judge *judge;
    const Rule *rule;
} DocketItem;

// Of DocketItem, for this shard. Sets the job's count of definitions.
GArray *docket_read(Arena *arena, ProveJob *job, GError **error);
