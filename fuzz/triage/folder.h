#pragma once

#include "support/error.h"

#include <errno.h>
#include <unistd.h>

// Makes the folder if it is missing, and fails unless files can be written in it.
static inline bool folder_prepare(const char *path, GError **error) {
    return (g_mkdir_with_parents(path, 0777) == 0 && access(path, W_OK | X_OK) == 0) ||
           fail(error, "cannot write in %s: %s", path, g_strerror(errno));
}
