// Reduces a fault, and names its bucket after what is left.
#pragma once

#include "fuzz/campaign/executor.h"
#include "triage/finding.h"

typedef struct BucketedFault {
    Finding *finding;
    Result *result;
    char *bucket;
    unsigned size;
    bool is_repeat; // it was reduced only until it showed a known bucket's form
} BucketedFault;

// `whole` is a finding with the fault `result`. Fails if it cannot be read back.
bool bucket_fault(Executor *executor, const Finding *whole, Result *result, BucketedFault *sorted,
                  GError **error);
void bucketed_fault_clear(BucketedFault *sorted);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BucketedFault, bucketed_fault_clear)
