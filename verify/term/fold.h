// What the files of folding rules share.
#pragma once

#include "verify/term/journal.h"
#include "verify/term/region.h"

// The width of a register on the machines whose code is checked.
enum { MACHINE_WIDTH = 32 };

typedef struct Analysis {
    Facts facts;
    Bits sample;
} Analysis;

struct Terms {
    Arena *arena;
    const Inputs *inputs;
    Inputs *sample_inputs;
    Term *nodes;             // an open hash table, at most half full
    uint32_t capacity;       // of `nodes`; a power of two
    GHashTable *folded;      // FoldRequest to Term
    GHashTable *functions;   // name to NamedSymbol
    GHashTable *runs;        // a store to its place in a run: see runs.h
    GHashTable *undef_masks; // a term to its t_undef_bits
    GPtrArray *regions;
    GHashTable *region_of; // a displacement's variable to its Region
    GHashTable *memo;      // see terms_memo; a Region leads to its displacement
    GHashTable *fired;     // a set of FoldRule, if a test asks for it
    // The first is NULL within a fold, whose inner steps are not recorded.
    Journal *journal, *paused_journal;
    Term bools[2];
    double deadline;
    uint32_t count, choices;
    unsigned sharers; // see terms_share
    unsigned depth;   // of folds within folds
};

// Each rewrite returns RULE(result). The linker gathers the rules in a table, so a test can tell
// which ones it never reached.
typedef struct FoldRule {
    const char *file, *function;
    long line;
} FoldRule;

#define RULE(result)                                                                               \
    __extension__({                                                                                \
        static const FoldRule rule __attribute__((section("fold_rules"), used, aligned(8))) = {    \
            __FILE__, __func__, __LINE__};                                                         \
        rule_fired(&rule, result);                                                                 \
    })

static inline Term rule_fired(const FoldRule *rule, Term result) {
    if (G_UNLIKELY(result->owner->fired))
        g_hash_table_add(result->owner->fired, (gpointer)rule);
    return result;
}

// Each constructor that folds starts with: if (is_recorded(a)) return STEP(...).
static inline bool is_recorded(Term a) {
    return G_UNLIKELY(a->owner->journal);
}

#define STEP(operation, bits, ...)                                                                 \
    journal_build((TermNode){.op = operation, .width = bits, __VA_ARGS__})

static inline bool node_equal(Term a, Term b) {
    return a->op == b->op && a->width == b->width && a->value == b->value && a->mode == b->mode &&
           a->data == b->data && a->count == b->count && a->is_plain == b->is_plain &&
           (!a->count || !memcmp(a->args, b->args, a->count * sizeof(Term)));
}

uint32_t node_hash(Term node);
// The one node of this shape, or a constant if its operands or its facts decide it.
Term node_make(Terms *terms, TermNode shape);
Term node_unary(Op op, unsigned width, Term a);
Term node_binary(Op op, unsigned width, Term a, Term b);
Facts facts_derive(Term node);
Bits float_meaning(Term node, const Bits *values);

// A fold that calls itself on operands goes through fold_once, which remembers its results, and
// gives NULL instead of nesting deeper than the stack allows.
typedef struct FoldRequest {
    Term (*fold)(const struct FoldRequest *request);
    Term a, b, c;
    unsigned low, width;
} FoldRequest;
Term fold_once(FoldRequest request);
bool fold_recall(const FoldRequest *request, Term *result);
void fold_remember(const FoldRequest *request, Term result);

// Whether `a` is one of two constants, by a condition.
bool as_two_values(Term a, Term *condition, Bits *then, Bits *otherwise);
// The node of this shape, or a choice of two constants if one condition decides its operands.
Term node_lifted(Terms *terms, TermNode shape);
Term lifted_binary(Op op, unsigned width, Term a, Term b);

Term memory_of_choices(Terms *terms, ChoiceKind kind);
Term memory_moved(Term memory, Term displacement);
Term term_fill(Term bit, unsigned width);
Term term_join(const Term *parts, unsigned count); // lowest first
// Whether `a` is zero, if it is a remainder by a constant. Else NULL.
Term remainder_is_zero(Term a);
// The low `width` bits of a sum, or NULL.
Term sum_truncated(Term sum, unsigned width);

// The region whose displacement variable `a` adds, or NULL.
const Region *symbolic_region(Term a);
// Whether `a` is another term plus or minus a displacement. If so, gives ADD or SUB and the two.
bool as_displaced(Term a, Op *op, Term operands[2]);
Term lies_within(Term address, Term length, const Region *region);
// `address` & `mask`, if that rounds it down within its region's alignment, in a form that still
// shows the region. Else NULL.
Term region_rounded(Term address, Term mask);
// What the regions say of `a` == `b`, and of `a` < `b` without a sign. Else NULL.
Term regions_equal(Term a, Term b);
Term regions_less(Term a, Term b);

static inline Term term_above(Term a, unsigned low) {
    return t_slice(a, low, a->width - low);
}

static inline bool term_is_ones(Term a) {
    return t_is(a, ~(Bits)0);
}

// Puts the operands of a commutative operation in order: a constant last, else the older first.
static inline void order_operands(Term *a, Term *b) {
    if (t_is_const(*a) || (!t_is_const(*b) && (*a)->id > (*b)->id)) {
        Term first = *b;
        *b = *a;
        *a = first;
    }
}
