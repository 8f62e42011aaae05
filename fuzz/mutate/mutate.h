// Changes a program a little, and keeps it valid. Every engine uses this one mutator.
#pragma once

#include "fuzz/program.h"

// A new program in the same context, or NULL if no change worked. `donor` may be NULL; else it is
// in that context too, and may lend some of its code. The flags stay as they are.
FuzzProgram *mutate(const FuzzProgram *parent, const FuzzProgram *donor, Random *random,
                    const GenOptions *options);

// The same for engines that keep their inputs as bytes. It may change the flags too, and now and
// then starts afresh, as it does when `text` is no program. The result has at most `limit` bytes,
// or is NULL. The caller frees it.
char *mutate_text(const char *text, size_t size, const char *donor, size_t donor_size, size_t limit,
                  Random *random, const GenOptions *options);
