// Checks of an output's place, made before the work so that none of it is wasted.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Makes the folder if it is missing, and fails unless files can be written in it.
bool output_prepare_folder(const char *path, GError **error);
// Fails if file_write would.
bool output_check_file(const char *path, GError **error);
