// --smt-dir: a file for each query that certified a result.
#pragma once

#include "verify/result/result.h"

#define SMT_FOLDER_ENTRY(path)                                                                     \
    {                                                                                              \
        "smt-dir", 0,                                                                              \
        0,         G_OPTION_ARG_FILENAME,                                                          \
        &(path),   "Certify, and write each query as SMT-LIB 2",                                   \
        "DIR"}

typedef struct SmtFolder {
    const char *path;  // or NULL for none
    GHashTable *stems; // those taken in this run
    GError *failure;   // the first
} SmtFolder;

bool smt_folder_open(SmtFolder *folder, const char *path, GError **error);
// Writes the result's queries, and takes them off it.
void smt_folder_add(SmtFolder *folder, Result *result);
// Passes on a failure to write, unless `error` is set already.
void smt_folder_close(SmtFolder *folder, GError **error);
