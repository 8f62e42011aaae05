#pragma once

#include <glib.h>
#include <stdbool.h>

// The paths of all that `folder` holds, sorted. Empty, and not NULL, if it cannot be read.
GPtrArray *folder_list(const char *folder, GError **error);

// Whether to take the file `name` of `folder`, or to search the subfolder of that name.
typedef bool FolderFilter(const char *folder, const char *name, bool is_folder);

// Adds `path` to `files`, or if it is a folder the files below it that `filter` takes, sorted.
// Hidden files are left out. "-" stands for standard input.
bool folder_search(GPtrArray *files, const char *path, FolderFilter *filter, GError **error);
