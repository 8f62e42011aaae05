#pragma once

#include <glib.h>
#include <stdbool.h>

// The contents of a file or pipe, with a NUL after the last byte; "-" is standard input. Refuses
// more than `limit_mib`.
GBytes *file_read(const char *path, unsigned limit_mib, GError **error);
// The same for text, normalised as in text.h. The caller frees it.
char *file_read_text(const char *path, unsigned limit_mib, GError **error);
// "-", a pipe or a device: it can be read only once, and what is written there cannot be replaced.
bool file_is_stream(const char *path);
// Whether its name, once links are followed, is that of C or TableGen. An input may include only
// such files, since any other may hold a secret that an error would then quote.
bool file_is_source(const char *path);
// Replaces a file all at once, or leaves it as it was. "-" is standard output; a device or pipe is
// written in place.
bool file_write(const char *path, const void *data, size_t size, GError **error);
bool file_write_text(const char *path, const char *text, GError **error);
