// NOT, AND, OR and XOR, of conditions and of wider terms alike.
#include "verify/term/fold.h"

enum { MAX_GATHERED = 24, MAX_MASK_EDGES = 8 };

Term t_not(Term a) {
    if (is_recorded(a))
        return STEP(OP_NOT, a->width, OPERANDS(a));
    if (a->op == OP_CONST)
        return t_like(a, ~a->value);
    Term args[MAX_OPERANDS];
    if (a->op == OP_NOT)
        return RULE(a->args[0]);
    if (a->op == OP_FILL)
        return RULE(term_fill(t_not(a->args[0]), a->width));
    if (a->op == OP_ITE && t_is_const(a->args[1]) && t_is_const(a->args[2]))
        return RULE(t_ite(a->args[0], t_not(a->args[1]), t_not(a->args[2])));
    if (a->op != OP_CONCAT)
        return node_unary(OP_NOT, a->width, a);
    for (unsigned i = 0; i < a->count; i++)
        args[i] = t_not(a->args[i]);
    return RULE(term_join(args, a->count));
}

static bool are_opposite(Term a, Term b) {
    return (a->op == OP_NOT && a->args[0] == b) || (b->op == OP_NOT && b->args[0] == a);
}

// A position where a mask changes, or where a piece that is constant or a fill ends. Else 0.
static unsigned mask_edge(Term a) {
    if (t_is_const(a)) {
        Bits edges = (a->value ^ a->value >> 1) & bits_mask(a->width - 1);
        return edges && bits_popcount(edges) <= MAX_MASK_EDGES ? bits_trailing_zeros(edges) + 1 : 0;
    }
    for (unsigned i = 0, low = 0; a->op == OP_CONCAT && i < a->count; low += a->args[i++]->width) {
        if (t_is_const(a->args[i]) || a->args[i]->op == OP_FILL)
            return i ? low : a->args[0]->width;
    }
    return 0;
}

// The width of the lowest piece of `a`, if that is the same bits of `b`. Else 0. An aligned address
// that was XORed with `b` looks so, and a second XOR must give it back.
static unsigned shared_edge(Term a, Term b) {
    Term low = a->op == OP_CONCAT ? a->args[0] : NULL;
    return low && low->op == OP_SLICE && !low->value && low->args[0] == b ? low->width : 0;
}

static unsigned either_mask_edge(Term a, Term b) {
    unsigned edge = mask_edge(b);
    return edge ? edge : mask_edge(a);
}

// NULL if `cut` is 0.
static Term piecewise(Term (*operation)(Term, Term), Term a, Term b, unsigned cut) {
    if (!cut)
        return NULL;
    return RULE(t_concat(operation(term_above(a, cut), term_above(b, cut)),
                         operation(t_slice(a, 0, cut), t_slice(b, 0, cut))));
}

typedef struct Operands {
    unsigned count;
    Term list[2 * MAX_GATHERED];
} Operands;

static void gather(Operands *operands, Op op, Term a) {
    for (unsigned i = 0; i < (a->op == op ? a->count : 1); i++)
        operands->list[operands->count++] = a->op == op ? a->args[i] : a;
}

static bool holds(const Operands *operands, Term a) {
    for (unsigned i = 0; i < operands->count; i++) {
        if (operands->list[i] == a)
            return true;
    }
    return false;
}

static bool holds_opposite(const Operands *operands, Term a) {
    for (unsigned i = 0; i < operands->count; i++) {
        if (are_opposite(operands->list[i], a))
            return true;
    }
    return false;
}

static int compare_ids(const void *first, const void *second) {
    Term a = *(const Term *)first, b = *(const Term *)second;
    return (a->id > b->id) - (a->id < b->id);
}

// The node of operands that need no more folding; `unit` if there are none.
static Term gathered(Op op, Term unit, Operands *operands) {
    if (operands->count <= 1)
        return operands->count ? operands->list[0] : unit;
    qsort(operands->list, operands->count, sizeof(Term), compare_ids);
    return node_make(unit->owner, (TermNode){.op = op,
                                             .width = unit->width,
                                             .count = operands->count,
                                             .args = operands->list});
}

// The AND of those of `operands` that are in `others`, or of those that are not.
static Term selected(const Operands *operands, const Operands *others, bool is_shared) {
    Operands chosen = {0};
    for (unsigned i = 0; i < operands->count; i++) {
        if (holds(others, operands->list[i]) == is_shared)
            chosen.list[chosen.count++] = operands->list[i];
    }
    return gathered(OP_AND, t_like(operands->list[0], ~(Bits)0), &chosen);
}

static bool intersects(const Operands *a, const Operands *b) {
    for (unsigned i = 0; i < a->count; i++) {
        if (holds(b, a->list[i]))
            return true;
    }
    return false;
}

// (g & x) | (g & y) is g & (x | y), which gives a guard back where two paths join.
static Term factored_or(Term a, Term b) {
    Operands left = {0}, right = {0};
    gather(&left, OP_AND, a);
    gather(&right, OP_AND, b);
    if (!intersects(&left, &right))
        return NULL;
    return RULE(t_and(selected(&left, &right, true),
                      t_or(selected(&left, &right, false), selected(&right, &left, false))));
}

// `clause` where all of `facts` hold.
static Term simplified_clause(Term clause, const Operands *facts) {
    if (holds(facts, clause))
        return RULE(t_like(clause, ~(Bits)0));
    if (holds_opposite(facts, clause))
        return RULE(t_like(clause, 0));
    if (clause->op != OP_NOT || clause->args[0]->op != OP_AND)
        return clause;
    Operands denied = {0};
    gather(&denied, OP_AND, clause->args[0]);
    for (unsigned i = 0; i < denied.count; i++) {
        if (holds_opposite(facts, denied.list[i]))
            return RULE(t_like(clause, ~(Bits)0));
    }
    return intersects(&denied, facts) ? RULE(t_not(selected(&denied, facts, false))) : clause;
}

// `a` where `b` holds.
static Term simplified_by(Term a, Term b) {
    Operands clauses = {0}, facts = {0}, kept = {0};
    gather(&clauses, OP_AND, a);
    gather(&facts, OP_AND, b);
    Term ones = t_like(a, ~(Bits)0), changed = ones;
    for (unsigned i = 0; i < clauses.count; i++) {
        Term clause = simplified_clause(clauses.list[i], &facts);
        if (clause == clauses.list[i])
            kept.list[kept.count++] = clause;
        else
            changed = t_and(changed, clause);
    }
    return kept.count == clauses.count ? a : t_and(gathered(OP_AND, ones, &kept), changed);
}

static Term fold_and(const FoldRequest *request) {
    Term a = request->a, b = request->b, folded;
    Facts of_a = term_facts(a), of_b = term_facts(b);
    if ((of_a.zeros | of_b.ones) == bits_mask(a->width))
        return RULE(a);
    if ((of_b.zeros | of_a.ones) == bits_mask(a->width))
        return RULE(b);
    if ((folded = region_rounded(a, b)) ||
        (folded = piecewise(t_and, a, b, either_mask_edge(a, b))))
        return folded;
    if (a->op == OP_FILL && b->op == OP_FILL)
        return RULE(term_fill(t_and(a->args[0], b->args[0]), a->width));
    if (a->op == OP_FILL || b->op == OP_FILL)
        return RULE(
            t_ite((a->op == OP_FILL ? a : b)->args[0], a->op == OP_FILL ? b : a, t_like(a, 0)));
    if (a->op == OP_NOT && b->op == OP_NOT && (folded = factored_or(a->args[0], b->args[0])))
        return t_not(folded);
    if ((folded = simplified_by(b, a)) != b)
        return t_and(a, folded);
    if ((folded = simplified_by(a, b)) != a)
        return t_and(folded, b);
    Operands all = {0};
    gather(&all, OP_AND, a);
    gather(&all, OP_AND, b);
    return all.count <= MAX_GATHERED ? gathered(OP_AND, a, &all) : NULL;
}

Term t_and(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_AND, a->width, OPERANDS(a, b));
    g_assert(a->width == b->width && a->width);
    if (a->op == OP_CONST && b->op == OP_CONST)
        return t_like(a, a->value & b->value);
    order_operands(&a, &b);
    if (a == b || term_is_ones(b))
        return a;
    if (t_is(b, 0) || are_opposite(a, b))
        return t_like(a, 0);
    Term folded = fold_once((FoldRequest){fold_and, .a = a, .b = b});
    return folded ? folded : node_binary(OP_AND, a->width, a, b);
}

Term t_or(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_OR, a->width, OPERANDS(a, b));
    g_assert(a->width == b->width);
    order_operands(&a, &b);
    if (t_is_const(a))
        return t_like(a, a->value | b->value);
    return t_is(b, 0) ? a : t_not(t_and(t_not(a), t_not(b)));
}

static Term fold_xor(const FoldRequest *request) {
    Term a = request->a, b = request->b, folded;
    if (a->op == OP_NOT || b->op == OP_NOT)
        return RULE(t_not(a->op == OP_NOT ? t_xor(a->args[0], b) : t_xor(a, b->args[0])));
    unsigned cut = either_mask_edge(a, b);
    if ((folded = piecewise(t_xor, a, b, cut ? cut : MAX(shared_edge(a, b), shared_edge(b, a)))))
        return folded;
    if (a->op == OP_FILL && b->op == OP_FILL)
        return RULE(term_fill(t_xor(a->args[0], b->args[0]), a->width));
    if (a->op == OP_FILL && t_is_const(b))
        return RULE(t_ite(a->args[0], t_not(b), b));
    Operands left = {0}, right = {0}, odd = {0};
    gather(&left, OP_XOR, a);
    gather(&right, OP_XOR, b);
    for (unsigned i = 0; i < left.count + right.count; i++) {
        Term operand = i < left.count ? left.list[i] : right.list[i - left.count];
        if (!holds(i < left.count ? &right : &left, operand))
            odd.list[odd.count++] = operand;
    }
    return odd.count <= MAX_GATHERED ? RULE(gathered(OP_XOR, t_like(a, 0), &odd)) : NULL;
}

Term t_xor(Term a, Term b) {
    if (is_recorded(a))
        return STEP(OP_XOR, a->width, OPERANDS(a, b));
    g_assert(a->width == b->width && a->width);
    order_operands(&a, &b);
    if (a == b)
        return t_like(a, 0);
    if (t_is(b, 0) || term_is_ones(b))
        return b->value ? t_not(a) : a;
    Term folded = t_is_const(a) ? NULL : fold_once((FoldRequest){fold_xor, .a = a, .b = b});
    return folded ? folded : node_binary(OP_XOR, a->width, a, b);
}
