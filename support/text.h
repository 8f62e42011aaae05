// Text of any bytes. In a pattern, ^ and $ match at every line. The caller frees each result.
#pragma once

#include <glib.h>

// Borrows what file_read or a process gives, which has a NUL after its last byte.
static inline const char *text_of_bytes(GBytes *bytes) {
    return g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "";
}

// Drops a byte order mark, and the CR of each CRLF.
char *text_normalise(const char *text, size_t size);

GRegex *text_regex(const char *pattern);
// The first group of the first match, or NULL.
char *text_find(const char *pattern, const char *text);
// The first group of each match.
GPtrArray *text_find_all(const char *pattern, const char *text);
// The same, without repeats.
GPtrArray *text_find_distinct(const char *pattern, const char *text);
// `replacement` may refer to groups, as \1.
char *text_replace(const char *pattern, const char *replacement, const char *text);

// Sorts an array of strings by their bytes.
void text_sort(GPtrArray *texts);
