// A user's file, read once, so that a pipe serves as well as a file does.
#pragma once

#include "backend/build.h"
#include "triage/finding.h"

typedef struct InputFile {
    const char *path;
    GBytes *contents;
    Finding *header; // with format 0 and no fields unless the file is a finding
} InputFile;

// "-" is standard input.
bool input_file_read(InputFile *input, const char *path, GError **error);
// The ways in which validate compiles what `path` stands for: a finding by its header, one of
// LLVM's tests by each RUN line, and a compile_commands.json by each entry. Adds to `notes` a line
// on each thing that is left out.
GArray *input_builds(const char *path, const GivenFlags *given, GPtrArray *notes, GError **error);
void input_file_clear(InputFile *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InputFile, input_file_clear)
