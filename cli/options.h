// The flags that commands share.
#pragma once

#include "backend/backend.h"
#include "support/arena.h"

typedef enum OptionGroup {
    OPTIONS_TARGET = 1 << 0,   // --target, --march, --mtriple, --mcpu, --mattr
    OPTIONS_BACKEND = 1 << 1,  // --backend, -O, -mllvm, --relocation-model, --timeout
    OPTIONS_RESULTS = 1 << 2,  // --json, --baseline
    OPTIONS_PARALLEL = 1 << 3, // --jobs, --shard
    OPTIONS_C = 1 << 4,        // -I, -D, and clang's flags after --
    OPTIONS_BASE = 1 << 5,     // --base
} OptionGroup;

typedef struct Options {
    CodegenFlags flags;
    const char *backend;
    const char *base;       // or NULL
    double timeout_seconds; // a command may set its own default before parsing
    unsigned jobs;
    unsigned shard, shards; // `shard` counts from 0
    const char *baseline;
    bool json;
    bool level_given, relocation_given;
    char **arguments; // what is not a flag, NULL-terminated
    GPtrArray *c_arguments;
    Arena *values;
    void *command; // for the callbacks of a command's own flags
} Options;

typedef struct CommandUsage {
    const char *arguments; // "PATH..."
    const char *summary;
    const char *examples;
    unsigned groups;
    const GOptionEntry *entries; // the command's own flags, or NULL
} CommandUsage;

// `argv` starts with the command's name. --help prints and exits. The strings that the command's
// own flags get, which start as NULL, live as long as `options`.
bool options_parse(Options *options, const CommandUsage *usage, char **argv, GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

// These read the value `text` of `flag`.
bool options_parse_number(const char *flag, const char *text, unsigned least, unsigned most,
                          unsigned *number, GError **error);
bool options_parse_seconds(const char *flag, const char *text, double most, double *seconds,
                           GError **error);

// Reads a program with the flags given, and for the rest those of its header, if it is a finding.
// Sets `flags` to the outcome, resolved.
LLVMModuleRef options_read_module(const Options *options, LLVMContextRef context, const char *path,
                                  CodegenFlags *flags, GError **error);

// The values of "-I" or "-D". The caller frees the vector.
char **options_values_of(const Options *options, const char *flag);
