#pragma once

#include <glib.h>
#include <stdbool.h>

// The contents of a file or pipe, with a NUL after the last byte; "-" is standard input. Refuses
// more than `limit_mib`.
GBytes *file_read(const char *path, unsigned limit_mib, GError **error);
// Drops a byte order mark, and the CR of each CRLF. The result ends with a NUL too.
GBytes *text_normalise(const char *text, size_t size);
// Replaces a file all at once, or leaves it as it was. "-" is standard output; a device or pipe is
// written in place.
bool file_write(const char *path, const void *data, size_t size, GError **error);
