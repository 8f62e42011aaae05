// Checks of outputs. Those of a place are made before the work, so that none of it is wasted.
#pragma once

#include <glib.h>
#include <stdbool.h>

// From now on the process exits with `status` if it could not write all of its standard output. A
// pipe that has been closed ends it at once.
void output_watch_standard(int status);

// Makes the folder if it is missing, and fails unless files can be written in it.
bool output_prepare_folder(const char *path, GError **error);
// Fails if file_write would.
bool output_check_file(const char *path, GError **error);
