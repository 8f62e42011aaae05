// What several commands print alike.
#pragma once

#include "verify/result/result.h"

#include <stdio.h>

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

// One line of --json output, without the keys that only steer the text output.
void print_json_line(const json_t *item);
// ": 3 proved, 0 refuted, ...", of a campaign's summary.
void print_verdict_counts(FILE *out, const json_t *summary);
