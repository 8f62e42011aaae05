// A regression test for a bug, as llvm/test/CodeGen has them.
#pragma once

#include "triage/cause.h"

// It fails for as long as the backend crashes, or makes this very code. NULL if there is no
// listing to check. The caller frees it.
char *lit_test_for(const Reproducer *reproducer, const char *ir, const char *title);
