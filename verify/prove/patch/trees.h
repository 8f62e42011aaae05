// The source trees before and after a patch, and which file of one is which of the other.
#pragma once

#include "backend/rules/rules.h"

// Both paths are absolute.
typedef struct Trees {
    Arena *arena;
    const char *patched, *base;
} Trees;

// `folder`, or its subfolder llvm if that holds lib/.
const char *tree_root(Arena *arena, const char *folder);

// `patched` is the root of an LLVM tree. If it is NULL, the patched tree is the folder from which
// one of `paths` has the same relative path as a file in `base`.
bool trees_open(Trees *trees, Arena *arena, const char *base, const char *patched,
                const GPtrArray *paths, GError **error);

// Reads what `input`, which gave `patched`, is in the base. Sets `*base` to NULL if the base lacks
// the file.
bool trees_load_base(const Trees *trees, const TablegenInput *input, const RuleSet *patched,
                     const RuleSet **base, GError **error);
