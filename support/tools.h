// Where the programs and files that backstop works with are found.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The path of a file that is built, and installed, beside the running program. The caller frees it.
char *installed_file(const char *name);
// Fails if `program`, a name on $PATH or a path, is missing, and names the package that has it.
bool tool_require(const char *program, GError **error);
