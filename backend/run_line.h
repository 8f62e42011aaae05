// The flags that one of LLVM's lit tests gives llc.
#pragma once

#include "backend/backend.h"

// Gives the triple, CPU and features of `flags`, where they are NULL, the values in the first RUN
// line that runs llc for a target which `flags` allow.
void run_line_flags(const char *text, CodegenFlags *flags);
