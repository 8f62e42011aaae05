// The flags that `prove` and `repair` share.
#pragma once

#include "cli/options.h"
#include "verify/prove/prove.h"

enum {
    PROVE_SECONDS = 10,
    PROVE_GROUPS = OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C | OPTIONS_RESULTS | OPTIONS_PARALLEL
};

// clang-format off
#define PROVE_ENTRIES(job, no_cache)                                                               \
    {"llvm-src", 0, 0, G_OPTION_ARG_FILENAME, &(job).llvm_source,                                  \
     "Take the target's rules from this LLVM tree", "DIR"},                                        \
    {"rule", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(job).globs,                                      \
     "Take only the rules of this name, FILE, FILE:LINE or FILE:FIRST-LAST", "GLOB"},              \
    {"booleans", 0, 0, G_OPTION_ARG_FILENAME, &(job).booleans,                                     \
     "zero-or-one, zero-or-negative-one or undefined", "KIND"},                                    \
    {"no-cache", 0, 0, G_OPTION_ARG_NONE, &(no_cache), "Neither read nor write the cache", NULL}
// clang-format on

// What it sets lives as long as `options`.
void prove_job_fill(ProveJob *job, const Options *options, bool no_cache);
