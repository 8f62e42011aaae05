// Reads the compilation database that CMake, Meson and Bear write.
#pragma once

#include "backend/build.h"

bool is_compile_commands(const char *path);
// A Build for each distinct unit of C or C++, with those of its flags that are safe and that clang
// takes for Hexagon. Adds to `notes` a line on each thing that is left out.
GArray *compile_commands_read(const char *path, const GivenFlags *given, GPtrArray *notes,
                              GError **error);
