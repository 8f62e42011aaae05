// The JSON files that backstop writes and reads back. Errors name the file and line.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// A document whose "format" is no newer than `newest_format`.
json_t *json_file_read(const char *path, int newest_format, GError **error);
// Real numbers get `digits` digits.
bool json_file_write(const char *path, const json_t *document, int digits, GError **error);

// The output of --json, as an array with a value for each line: null for a blank one.
json_t *json_lines_read(const char *path, GError **error);
