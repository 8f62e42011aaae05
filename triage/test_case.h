// An input of reduce, triage or replay: a finding, a corpus case, or a loose .ll, .bc or .c file.
#pragma once

#include "reducers/reduce.h"
#include "triage/finding.h"

// What the command line says. Flags that it leaves open come from each input's header.
typedef struct Setup {
    const char *backend;
    const char *base; // the backend before a patch, or NULL
    CodegenFlags flags;
    bool level_given, relocation_given;
    double timeout_seconds;
    unsigned jobs;
    unsigned shard, shards; // `shard` counts from 0
} Setup;

// For inputs that are to keep the flags of their headers. One with none still gets the level.
Setup setup_without_flags(Setup setup);
// Those of `paths` that belong to the shard. The array borrows them.
GPtrArray *setup_own_share(const Setup *setup, const GPtrArray *paths);

typedef struct TestCase {
    Finding *header; // with no fields if the file has none
    Trial trial;     // owns its text and hint
    unsigned size;   // in instructions
} TestCase;

// With `function` (may be NULL), the other functions are left out.
bool test_case_read(TestCase *test_case, const Setup *setup, const char *path, const char *function,
                    GError **error);
// For a user's test: the IR stays as it is, whatever its target.
bool test_case_read_as_is(TestCase *test_case, const Setup *setup, const char *path,
                          GError **error);
// From a finding that this program has printed, with its own flags.
bool test_case_parse(TestCase *test_case, const Setup *setup, const char *text, GError **error);
void test_case_clear(TestCase *test_case);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestCase, test_case_clear)

// The finding of a reduced program, and its text, which the caller frees.
Finding *reduced_finding(const Backend *backend, const Reduced *reduced);
char *reduced_print(const Backend *backend, const Reduced *reduced);
