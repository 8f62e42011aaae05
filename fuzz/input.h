// A user's file, read once, so that a pipe serves as well as a file does.
#pragma once

#include "fuzz/finding.h"

typedef struct Input {
    const char *path;
    GBytes *contents;
    Finding *header; // with format 0 and no fields unless the file is a finding
} Input;

// "-" is standard input.
bool input_read(Input *input, const char *path, GError **error);
void input_clear(Input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Input, input_clear)
