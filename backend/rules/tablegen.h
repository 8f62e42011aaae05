// Runs llvm-tblgen, and remembers its records by the content of all that it read.
#pragma once

#include "backend/rules/records.h"
#include "backend/rules/sources.h"

typedef struct TablegenInput {
    const char *path;
    // As -I and -D; NULL-terminated, or NULL. After `include_folders` come the file's own folder
    // and LLVM's installed headers.
    const char *const *include_folders;
    const char *const *defines;
    bool no_cache;
} TablegenInput;

// Both the records and `sources` live in `arena`.
Records tablegen_read(Arena *arena, const TablegenInput *input, Sources *sources, GError **error);
