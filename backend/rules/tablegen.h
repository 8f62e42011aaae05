// Runs llvm-tblgen, and remembers its records by the content of all that it read.
#pragma once

#include "backend/rules/records.h"
#include "backend/rules/sources.h"

typedef struct TablegenInput {
    const char *path;
    // Lists are NULL-terminated, or NULL. An include is sought in `include_folders`, the file's own
    // folder, `tree_folders` and LLVM's installed headers, in that order.
    const char *const *include_folders, *const *tree_folders;
    const char *const *defines;
    bool no_cache;
    const GArray *edited; // of SourceFile: text that stands for the file at a canonical path
} TablegenInput;

// Both the records and `sources` live in `arena`.
Records tablegen_read(Arena *arena, const TablegenInput *input, Sources *sources, GError **error);
// Whether `program`, or for NULL our own llvm-tblgen, makes an instruction selector of the input.
bool tablegen_generates_selector(const TablegenInput *input, const char *program, GError **error);
