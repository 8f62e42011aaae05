// The flags that one of LLVM's lit tests gives llc.
#pragma once

#include "backend/build.h"

// A Build, with no path, for each RUN line of `text` that runs llc for a target which `given`
// allows. Lines that come to the same flags count once.
GArray *run_line_builds(const char *text, const GivenFlags *given);
// The flags of the first of them that makes code, else those given.
CodegenFlags run_line_flags(const char *text, const GivenFlags *given);
