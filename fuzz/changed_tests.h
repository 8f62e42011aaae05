// The backend's own tests that a patch adds or edits. They were written to reach what it changes.
#pragma once

#include <glib.h>

// The paths of the target's .ll tests in the LLVM tree `patched` that `base` lacks, or has with
// other contents.
GPtrArray *changed_tests(const char *patched, const char *base, const char *target);
