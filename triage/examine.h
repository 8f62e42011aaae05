// Finds out how a user's file fails, before it is reduced.
#pragma once

#include "triage/test_case.h"

// NULL, with an error that says what happened instead, if it has no fault.
Result *test_case_find_fault(TrialPool *pool, const Backend *backend, const TestCase *test_case,
                             const char *path, GError **error);
// The test for another reducer. Sets `error` only if the original cannot be read or does not fail.
bool files_fail_alike(Setup setup, const Backend *backend, const char *original_path,
                      const char *path, const char *function, GError **error);
