// One way in which its owner compiles a file: by a RUN line, or by an entry of a
// compile_commands.json.
#pragma once

#include "backend/backend.h"

// What the command line says. It goes before what an input says.
typedef struct GivenFlags {
    CodegenFlags flags;
    bool has_level, has_relocation;
} GivenFlags;

typedef struct Build {
    char *path;
    CodegenFlags flags;  // unresolved
    GBytes *contents;    // of the file, or NULL if it has not been read
    char **c_arguments;  // what those of `flags` point to, or NULL
    const char *skipped; // why there is no code to check, or NULL
    unsigned line;       // of its RUN line, or 0
    bool is_unit;        // of a compile_commands.json
    bool has_siblings;   // the file is checked with other flags too
} Build;

// An empty array of Build, which owns their members.
GArray *builds_new(void);

// The flags that an input names for itself, with those that are given put over them.
CodegenFlags flags_under(CodegenFlags own, const GivenFlags *given);
// Resolved or not, as backstop's commands take them. The caller frees the result.
char **flags_arguments(const CodegenFlags *flags);
char *flags_text(const CodegenFlags *flags);
// Reads the level of -O2 or -Os from what follows the O.
bool flags_read_level(CodegenFlags *flags, const char *level);
// "2" or "s".
const char *flags_level_name(const CodegenFlags *flags);
