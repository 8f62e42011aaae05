// Parts of a C++ file, as text without comments or layout, for comparing two versions of it.
#pragma once

#include "support/arena.h"

typedef struct CxxFile CxxFile;

CxxFile *cxx_file_new(Arena *arena, const char *text);

// Every definition of `function`, with the functions of the file that it calls. With a `label`,
// only the arms of its switches that have that label. "" if there is none.
const char *excerpt_function(const CxxFile *file, const char *function, const char *label);
// Of text: the statements that hold `name`, but for those that only compare something with it.
GPtrArray *excerpt_statements(const CxxFile *file, const char *name);
