// A TableGen file with everything that it may include, read without running TableGen.
#pragma once

#include "support/arena.h"

typedef struct SourceFile {
    const char *included_as; // NULL for the main file
    const char *path;
    const char *text;
    bool is_edited; // the file holds other text
} SourceFile;

typedef struct Sources {
    GArray *files;      // of SourceFile, the main one first
    const char *digest; // of their contents and include names, not of where they are
} Sources;

// Includes are sought as TableGen does: in the working folder, then in each of `folders`. One that
// is missing is left for TableGen to report, since it may be in a comment or a false #ifdef.
bool sources_read(Sources *sources, Arena *arena, const char *path, const char *const *folders,
                  GError **error);

// Takes the text of each of `edited`, whose paths are canonical, for that file's. It has the same
// includes.
void sources_edit(Sources *sources, Arena *arena, const GArray *edited);

// TableGen locates a record by base name alone: "Hexagon.td:12". This puts the folder back.
const char *sources_locate(const Sources *sources, Arena *arena, const char *location);
