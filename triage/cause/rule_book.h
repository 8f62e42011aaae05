// The selection rules of the backend under test, for each target.
#pragma once

#include "triage/cause.h"
#include "verify/prove/blame.h"

typedef struct RuleBook RuleBook;

// The native backend has its own rules. Any other has those of `llvm_source`, or with NULL none.
RuleBook *rule_book_new(const char *backend, const char *llvm_source);
void rule_book_free(RuleBook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RuleBook, rule_book_free)
// Reads the rules of each target that one of `paths` may be for, so that workers need not.
bool rule_book_read(RuleBook *book, const GPtrArray *paths, const CodegenFlags *given,
                    GError **error);
bool rule_book_has_rules(const RuleBook *book);

// The rule that is to blame for a reduced miscompile, or NULL. `fired` is as in an Evidence.
Blame *rule_book_blame(RuleBook *book, const Reproducer *reproducer, const WrongStep *step,
                       const GPtrArray *fired);
// A unified diff of proved fixes for the rules at `locations`, or NULL. The caller frees it.
char *rule_book_repair(const RuleBook *book, const char *target, const GPtrArray *locations,
                       double deadline);
