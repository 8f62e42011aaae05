#pragma once

#include "backend/backend.h"

// Whether it has the name of a file of C or C++.
bool clang_is_source(const char *path);
// Whether clang takes this flag for Hexagon.
bool clang_knows(const char *flag);
// The IR of such a file, as text. Resolves `flags`, and makes them what clang would give its own
// backend: its arguments may change the CPU, the level or the use of small data.
GBytes *clang_compile(const char *path, CodegenFlags *flags, GError **error);
