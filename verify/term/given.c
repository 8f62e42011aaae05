// Simplifies a term where a condition is known to hold.
#include "verify/term/fold.h"

// Only selects near the top are looked for. Deeper ones are the solver's to find.
enum { MAX_DEPTH = 4 };

// 1 if `fact` plainly implies `condition`, 0 if it plainly rules it out, else -1.
static int decided_by(Term condition, Term fact) {
    if (condition == fact)
        return 1;
    if (fact->op == OP_NOT && fact->args[0] == condition)
        return 0;
    for (unsigned i = 0; fact->op == OP_AND && i < fact->count; i++) {
        int value = decided_by(condition, fact->args[i]);
        if (value >= 0)
            return value;
    }
    return -1;
}

static bool passes_selects_on(Term a) {
    return a->op == OP_ITE || a->op == OP_CONCAT || a->op == OP_NOT || a->op == OP_FILL ||
           a->op == OP_SUM || (a->op == OP_AND && a->width == 1);
}

static Term given(Term a, Term fact, unsigned depth) {
    int value = a->width == 1 ? decided_by(a, fact) : -1;
    if (value >= 0)
        return t_like(a, value);
    if (!depth || !passes_selects_on(a) || a->count > MAX_DEPTH * 2)
        return a;
    Term args[MAX_DEPTH * 2];
    for (unsigned i = 0; i < a->count; i++)
        args[i] = given(a->args[i], fact, depth - 1);
    return term_rebuild(a, args);
}

Term t_given(Term a, Term fact) {
    if (t_is_const(a) || t_is_const(fact))
        return a;
    Journal *journal = journal_pause(a->owner);
    Term result = given(a, fact, MAX_DEPTH);
    journal_resume(a->owner, journal);
    if (journal && result != a)
        journal_note(journal, (TermNode){.op = OP_GIVEN, .width = a->width, OPERANDS(a, fact)},
                     result);
    return result;
}
