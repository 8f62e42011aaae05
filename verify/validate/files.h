// Validates the functions of files and folders, on several cores.
#pragma once

#include "backend/build.h"
#include "verify/validate/validate.h"

typedef struct FilesJob {
    char *const *paths;
    const char *object;   // to check instead of compiling the one file, or NULL
    const char *function; // or NULL for all
    Backend *backend;
    Backend *base; // if set, each result says what has changed since it
    ValidateOptions options;
    unsigned jobs, shard, shards;
    void *context;
    // The ways in which a file, or the files that it lists, are compiled. At least one Build.
    GArray *(*find_builds)(void *context, const char *path, GError **error);
    // Before the first result of each unit of a compile_commands.json; `number` counts from 1.
    void (*show_progress)(void *context, const char *path, unsigned number, unsigned count);
    // Each result, in order. It is borrowed.
    void (*report)(void *context, Result *result);
    // A file that cannot be read, when there are others to go on with.
    void (*complain)(void *context, const GError *error);
} FilesJob;

// Fails if any file cannot be read, or if there is no function to check.
bool validate_files(const FilesJob *job, GError **error);
