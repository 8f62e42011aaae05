// Reduces a fault, and names its bucket after what is left.
#pragma once

#include "fuzz/campaign/judge.h"
#include "fuzz/finding.h"

typedef struct Sorted {
    Finding *finding;
    json_t *result;
    char *bucket;
    unsigned size;
} Sorted;

// `whole` is a finding with the fault `result`. Fails if it cannot be read back.
bool sorting_sort(Judge *judge, const Finding *whole, json_t *result, Sorted *sorted,
                  GError **error);
void sorted_clear(Sorted *sorted);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sorted, sorted_clear)

// The way in which a result fails. The caller frees it.
char *sorting_clause(const json_t *result);
