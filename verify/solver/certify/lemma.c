#include "verify/solver/certify/lemma.h"

#include "verify/term/region.h"

// The engines number their own placeholders from 0.
enum { FIRST_STAND_IN = 1 << 20 };

static Term both(Term a, Term b) {
    return t_is_true(a) ? b : t_is_true(b) || a == b ? a : PLAIN(OP_AND, 1, a, b);
}

static Term either(Term a, Term b) {
    return PLAIN(OP_OR, 1, a, b);
}

static Term negated(Term a) {
    return PLAIN(OP_NOT, 1, a);
}

static Term equals(Term a, Bits value) {
    return PLAIN(OP_EQ, 1, a, t_like(a, value));
}

static Term at_most(Term a, Term b) {
    return negated(PLAIN(OP_ULT, 1, b, a));
}

static Term resized(Term a, unsigned width) {
    return width == a->width ? a : PLAIN(width > a->width ? OP_ZEXT : OP_SLICE, width, a);
}

Term plain_like(Term node, const Term *args) {
    TermNode shape = *node;
    shape.args = args;
    return node->count ? term_plain(shape) : node;
}

static Term plain_sum(Term sum, const Term *args) {
    unsigned width = sum->width;
    Term total = sum->value ? t_const(sum->owner, width, sum->value) : NULL;
    for (unsigned i = 0; i < sum->count; i += 2) {
        Term part = resized(args[i], width);
        part = t_is(args[i + 1], 1) ? part : PLAIN(OP_MUL, width, part, args[i + 1]);
        total = total ? PLAIN(OP_ADD, width, total, part) : part;
    }
    return total;
}

// Some operations of normal forms take several plain ones.
static Term plain_operation(Term node, const Term *args) {
    Op op = node->op;
    if (op == OP_SUM)
        return plain_sum(node, args);
    if (op == OP_FILL)
        return PLAIN(OP_SEXT, node->width, args[0]);
    if (op == OP_CLZ || op == OP_POPCOUNT)
        return resized(PLAIN(op, args[0]->width, args[0]), node->width);
    if (op != OP_AND && op != OP_XOR && op != OP_CONCAT)
        return plain_like(node, args);
    Term all = args[0];
    for (unsigned i = 1; i < node->count; i++)
        all = PLAIN(op, all->width + (op == OP_CONCAT ? args[i]->width : 0), all, args[i]);
    return all;
}

static Term meaning_of(Term term, void *context) {
    const Spelling *spelling = context;
    return spelling->journal ? journal_definition(spelling->journal, term) : term;
}

static Term spell_node(Term term, const Term *args, void *spelling) {
    return plain_operation(meaning_of(term, spelling), args);
}

Term spell(const Spelling *spelling, Term term) {
    if (spelling->journal)
        journal_use(spelling->journal, term);
    return term_rewrite_as(term, spelling->done, meaning_of, spell_node, (void *)spelling);
}

Lemma lemma_of_step(const Spelling *spelling, const Step *step) {
    Term args[MAX_OPERANDS] = {NULL};
    g_assert(step->call.count);
    for (unsigned i = 0; i < step->call.count; i++)
        args[i] = spell(spelling, step->call.args[i]);
    return (Lemma){plain_operation(&step->call, args), spell(spelling, step->result)};
}

Lemma lemma_of_query(const Spelling *spelling, const Term *conditions, unsigned count) {
    Term all = spell(spelling, conditions[0]);
    for (unsigned i = 1; i < count; i++)
        all = both(all, spell(spelling, conditions[i]));
    return (Lemma){all, t_like(all, 0)};
}

static Term copy_node(Term node, const Term *args, G_GNUC_UNUSED void *context) {
    return plain_like(node, args);
}

// An input that is named for `part`, and so stands for nothing else in any lemma.
static Term stand_in_for(Term part) {
    if (part->width)
        return term_placeholder(part->owner, FIRST_STAND_IN + part->id, part->width);
    g_autofree char *name = g_strdup_printf("any memory %u", part->id);
    return t_memory_var(part->owner, name);
}

Lemma lemma_generalised(Lemma lemma, const GPtrArray *cuts) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < cuts->len; i++)
        term_map_set(done, term_at(cuts, i), stand_in_for(term_at(cuts, i)));
    return (Lemma){term_rewrite(lemma.left, done, copy_node, NULL),
                   term_rewrite(lemma.right, done, copy_node, NULL)};
}

static Term is_aligned(Term address, unsigned bits) {
    return bits == 8 ? t_bool(address->owner, true)
                     : equals(resized(address, bits_trailing_zeros(bits / 8)), 0);
}

// A memory becomes the condition that each store which went into it is aligned.
static Term stores_align(Term node, const Term *args, G_GNUC_UNUSED void *context) {
    if (node->width)
        return node;
    if (node->op == OP_STORE)
        return both(args[0], is_aligned(node->args[1], node->args[2]->width));
    if (node->op == OP_COPY)
        return both(args[0], args[3]);
    if (node->op == OP_ITE && args[1] != args[2])
        return PLAIN(OP_ITE, 1, node->args[0], args[1], args[2]);
    return node->op == OP_ITE            ? args[1]
           : node->op == OP_MEMORY_MOVED ? args[0]
                                         : t_bool(node->owner, true);
}

static Term is_defined(Term memory) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    return term_rewrite(memory, done, stores_align, NULL);
}

static Term differ(Term a, Term b) {
    if (a->width)
        return negated(PLAIN(OP_EQ, 1, a, b));
    Term address = t_var(a->owner, "any address", 32, HINT_POINTER);
    return either(differ(PLAIN(OP_READ, 8, a, address), PLAIN(OP_READ, 8, b, address)),
                  both(is_defined(a), negated(is_defined(b))));
}

static Term overlap(Term a, Term a_length, Term b, Term b_length) {
    return both(negated(either(equals(a_length, 0), equals(b_length, 0))),
                either(PLAIN(OP_ULT, 1, PLAIN(OP_SUB, 32, b, a), a_length),
                       PLAIN(OP_ULT, 1, PLAIN(OP_SUB, 32, a, b), b_length)));
}

// term.h leaves the result of a misaligned access open.
static Term load_is_defined(Term load) {
    return both(is_defined(load->args[0]), is_aligned(load->args[1], load->width));
}

static Term is_false_anywhere(Lemma lemma) {
    Term left = lemma.left, right = lemma.right;
    const Term *args = left->args;
    switch (left->op) {
    case OP_GIVEN:
        return both(args[1], differ(args[0], right));
    case OP_APART:
        return both(right, overlap(args[0], args[1], args[2], args[3]));
    case OP_READ:
        return both(load_is_defined(left), differ(left, right));
    default:
        return t_is_false(right) && right->width == 1 ? left : differ(left, right);
    }
}

typedef struct Extent {
    const Region *region;
    Term start, size, end;
} Extent;

// As region.h defines it.
static Extent extent_of(Term variable, const Region *region) {
    Terms *terms = variable->owner;
    Term start = variable, size = t_const(terms, 32, region->size);
    if (variable->width < 32)
        start = PLAIN(OP_CONCAT, 32, t_const(terms, 32 - variable->width, 0), variable);
    start = PLAIN(OP_ADD, 32, start, t_like(size, region->address));
    if (region->growth) {
        Term growth = growth_variable(terms, region);
        growth =
            resized(PLAIN(OP_XOR, growth->width, growth, t_like(growth, region->usual_growth)), 32);
        if (region->growth == GROWS_DOWN) {
            growth = PLAIN(OP_SHL, 32, growth, t_like(growth, GROWTH_BITS));
            start = PLAIN(OP_SUB, 32, start, growth);
        }
        size = PLAIN(OP_ADD, 32, size, growth);
    }
    return (Extent){region, start, size, PLAIN(OP_ADD, 32, start, size)};
}

static Term are_disjoint(const Extent *a, const Extent *b) {
    Term disjoint = either(either(at_most(a->end, b->start), at_most(b->end, a->start)),
                           either(equals(a->size, 0), equals(b->size, 0)));
    return a->region->may_be_null && b->region->may_be_null
               ? either(disjoint, both(equals(a->start, 0), equals(b->start, 0)))
               : disjoint;
}

// Of the regions that `term` speaks of.
static GArray *extents_in(Term term) {
    g_autoptr(GPtrArray) nodes = terms_in_order(&term, 1);
    GArray *extents = g_array_new(false, false, sizeof(Extent));
    for (guint i = 0; i < nodes->len; i++) {
        const Region *region = variable_region(term_at(nodes, i));
        Extent extent = region ? extent_of(term_at(nodes, i), region) : (Extent){0};
        g_array_append_vals(extents, &extent, region != NULL);
    }
    return extents;
}

// No region that `condition` speaks of wraps around or holds address 0, and no two overlap.
static Term layout_is_legal(Term condition) {
    g_autoptr(GArray) extents = extents_in(condition);
    Term legal = t_like(condition, 1);
    FOR_EACH (Extent, extent, extents) {
        legal = both(legal, at_most(extent->start, extent->end));
        if (!extent->region->may_be_null)
            legal = both(legal, negated(equals(extent->start, 0)));
        for (const Extent *other = (Extent *)extents->data; other < extent; other++)
            legal = both(legal, are_disjoint(extent, other));
    }
    return legal;
}

static Term lies_in(Term address, Term length, const Extent *extent) {
    return both(at_most(length, extent->size), at_most(PLAIN(OP_SUB, 32, address, extent->start),
                                                       PLAIN(OP_SUB, 32, extent->size, length)));
}

// That no two regions overlap, said of two ranges: they do not if each lies in a region of its own.
static Term may_overlap(Term a, Term a_length, Term b, Term b_length) {
    g_autoptr(GArray) of_a = extents_in(a);
    g_autoptr(GArray) of_b = extents_in(b);
    Term may = t_bool(a->owner, true);
    FOR_EACH (Extent, first, of_a)
        FOR_EACH (Extent, second, of_b)
            if (first->region != second->region &&
                !(first->region->may_be_null && second->region->may_be_null))
                may = both(
                    may, negated(both(lies_in(a, a_length, first), lies_in(b, b_length, second))));
    return may;
}

Term lemma_denial(Lemma lemma) {
    Term is_false = is_false_anywhere(lemma);
    const Term *args = lemma.left->args;
    if (lemma.left->op == OP_APART)
        is_false = both(may_overlap(args[0], args[1], args[2], args[3]), is_false);
    return both(layout_is_legal(is_false), is_false);
}

static Term fold_node(Term node, const Term *args, G_GNUC_UNUSED void *context) {
    return node->count ? term_build(node, args) : node;
}

Term folded(Term plain, GHashTable *done) {
    return term_rewrite(plain, done, fold_node, NULL);
}

// All that the top of `memory` is made of, but for the addresses that a copy or a move relates.
static void add_operands(GPtrArray *operands, Term memory, bool has_addresses) {
    for (unsigned i = 0; i < memory->count; i++) {
        Term operand = memory->args[i];
        if (!operand->width)
            add_operands(operands, operand, has_addresses);
        else if (has_addresses || (memory->op == OP_STORE && i == 2))
            terms_append(operands, operand);
    }
}

void lemma_split(Lemma load, Lemma *general, Lemma *special) {
    Term memory = load.left->args[0];
    g_autoptr(GPtrArray) cuts = g_ptr_array_new();
    add_operands(cuts, memory, memory->op == OP_STORE || memory->op == OP_ITE);
    g_autoptr(GHashTable) folds = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) spelled = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) restored = g_hash_table_new(NULL, NULL);
    general->left = lemma_generalised((Lemma){load.left, load.left}, cuts).left;
    general->right = spell(&(Spelling){NULL, spelled}, folded(general->left, folds));
    for (guint i = 0; i < cuts->len; i++)
        term_map_set(restored, stand_in_for(term_at(cuts, i)), term_at(cuts, i));
    Term value = term_rewrite(general->right, restored, copy_node, NULL);
    *special =
        (Lemma){PLAIN(OP_GIVEN, value->width, value, load_is_defined(load.left)), load.right};
}

static Term hide_arithmetic(Term node, const Term *args, G_GNUC_UNUSED void *context) {
    bool is_product =
        node->op >= OP_MUL && node->op <= OP_SREM && !t_is_const(args[1]) && !t_is_const(args[0]);
    if (!is_product && !op_is_float(node->op) && node->op != OP_FSUB)
        return plain_like(node, args);
    InputKey key = bits_mix(input_key("any function"), node->op << 8 | node->mode);
    return term_plain(
        (TermNode){key, .args = args, .op = OP_APPLY, node->width, .count = node->count});
}

Term denial_generalised(Term denial) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    return term_rewrite(denial, done, hide_arithmetic, NULL);
}
