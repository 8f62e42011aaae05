#pragma once

#include "backend/backend.h"

// The IR of a C file, as text, for resolved `flags`.
GBytes *clang_compile(const char *path, const CodegenFlags *flags, GError **error);
