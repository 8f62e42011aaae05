// A candidate in the making. A pass walks over its sites, which are the edits that it could make,
// and makes those that the draft takes.
#pragma once

#include "backend/backend.h"
#include "reducers/program.h"
#include "support/text_table.h"

typedef struct Draft {
    LLVMModuleRef module;
    GPtrArray *instructions; // of the module, before any edit
    LLVMBuilderRef builder;
    char *text; // a pass that rewrites text replaces this, and leaves the module alone
    CodegenFlags flags;
    // Set if the failure is in what the code does, and not in the compiler's own run. It holds the
    // last value of each named instruction on the failing run, where that is known.
    const TextTable *values;
    bool is_for_groups; // see PASS_FOR_GROUPS
    size_t first, end;  // the sites to take
    size_t sites;       // met so far
    GPtrArray *inputs;  // stand-ins for new parameters
    GHashTable *unused; // the names of the instructions and parameters that had no use before
} Draft;

// An input named "x" COPY_SUFFIX has the value of x, too.
#define COPY_SUFFIX ".copy"

// Counts one more site, and says whether to make its edit.
bool draft_takes(Draft *draft);

// A value of `type` that `function` knows nothing about: a new parameter where that is possible,
// else a constant. A run gives it the value that `name` had. NULL if there is none.
LLVMValueRef draft_input(Draft *draft, LLVMValueRef function, LLVMTypeRef type, const char *name);
// Zero, or NULL if the type has none.
LLVMValueRef draft_zero(LLVMTypeRef type);
// Whether a run may pass or return a `type` without meeting other bugs, in the calling convention.
bool draft_may_pass(const Draft *draft, LLVMTypeRef type);
// Erases `instruction`, giving its users `replacement`.
void draft_replace(LLVMValueRef instruction, LLVMValueRef replacement);
// Gives `function`, which has no callers, a new result type, and drops the parameters in `dropped`
// (may be NULL). Its `ret`s are the caller's to mend. Returns the new function.
LLVMValueRef draft_retype(Draft *draft, LLVMValueRef function, LLVMTypeRef result,
                          GPtrArray *dropped);

// Takes each match of `pattern` outside quotes as a site, and puts `replacement` for it.
void draft_rewrite(Draft *draft, const char *pattern, const char *replacement);
// The same for all matches at once, as no site.
void draft_rewrite_all(Draft *draft, const char *pattern, const char *replacement);

// For the reduction loop.
void draft_open(Draft *draft, LLVMModuleRef module);
// Makes the new parameters. `sweeps` also erases what the edits have left unused.
void draft_finish(Draft *draft, bool sweeps);
void draft_clear(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)
