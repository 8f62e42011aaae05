// The combines that need only a value's operands. They run as each value is built.
#include "backend/native/dag/build.h"
#include "backend/native/select/selector.h"

static bool is_small(const DagValue *v) {
    return mode_is_integer(v->mode) && v->mode <= I64;
}

static void swap_operands(DagValue *v, unsigned first) {
    DagValue *other = v->in[first];
    v->in[first] = v->in[first + 1];
    v->in[first + 1] = other;
}

static bool is_inversion(const DagValue *v) {
    return v->op == OP_XOR && is_all_ones(v->in[1]);
}

static bool holds(Relation relation, const DagValue *a, const DagValue *b) {
    bool is_less =
        relation & UNSIGNED ? (uint64_t)a->number < (uint64_t)b->number : a->number < b->number;
    return relation & (a->number == b->number ? EQUAL : is_less ? LESS : GREATER);
}

static DagValue *fold_constants(Dag *d, const DagValue *v) {
    uint64_t a = unsigned_number(v->in[0]), b = unsigned_number(v->in[1]);
    const uint64_t results[OP_SRA + 1] = {[OP_ADD] = a + b,
                                          [OP_SUB] = a - b,
                                          [OP_MUL] = a * b,
                                          [OP_AND] = a & b,
                                          [OP_OR] = a | b,
                                          [OP_XOR] = a ^ b,
                                          [OP_SHL] = a << (b & 63),
                                          [OP_SRL] = a >> (b & 63),
                                          [OP_SRA] = v->in[0]->number >> (b & 63)};
    return constant(d, v->mode, results[v->op]);
}

// An extending load that leaves its high bits open can settle them for free.
static bool settle_load(DagValue *v, unsigned bits, LoadExtension extension) {
    if (v->op != OP_LOAD || v->memory.extension != EXTEND_ANY || v->memory.mode != bits)
        return false;
    v->memory.extension = extension;
    dag_find_known_bits(v);
    return true;
}

static DagValue *fold_add(Dag *d, DagValue *a, DagValue *b) {
    if (is_number(b, 0))
        return a;
    if (is_constant(b) && a->op == OP_SYMBOL)
        return symbol_leaf(d, a->symbol, a->number + b->number);
    if (is_constant(b) && is_small(a) && has_constant(a, OP_ADD))
        return with_number(d, OP_ADD, a->in[0], (uint64_t)a->in[1]->number + b->number);
    return NULL;
}

static DagValue *fold_and(Dag *d, DagValue *a, DagValue *b) {
    if (is_number(b, 0))
        return b;
    if (a == b || is_number(b, -1))
        return a;
    if (!is_constant(b) || !is_small(a))
        return NULL;
    uint64_t mask = unsigned_number(b);
    if ((mask | a->zeros) == low_bits(a->mode) ||
        (is_one_bit(mask + 1) && settle_load(a, __builtin_popcountll(mask), EXTEND_ZERO)))
        return a;
    if (has_constant(a, OP_AND))
        return with_number(d, OP_AND, a->in[0], a->in[1]->number & mask);
    if (a->op == OP_SIGN_INREG && mask <= low_bits(a->number))
        return binary(d, OP_AND, a->in[0], b);
    return NULL;
}

// A shifted half beside a zero-extended one is a pair.
static DagValue *fold_halves(Dag *d, DagValue *high, DagValue *low) {
    if (!d->has_legal_types || high->mode != I64 || high->op != OP_SHL ||
        !is_number(high->in[1], I32) || low->zeros >> I32 != UINT32_MAX)
        return NULL;
    return dag_build(d, (DagValue){OP_BUILD_PAIR, I64,
                                   .in = {convert(d, OP_TRUNCATE, I32, low),
                                          convert(d, OP_TRUNCATE, I32, high->in[0])}});
}

static DagValue *fold_or(Dag *d, DagValue *a, DagValue *b) {
    if (a == b || is_number(b, 0))
        return a;
    if (is_number(b, -1))
        return b;
    return fold_halves(d, a->op == OP_SHL ? a : b, a->op == OP_SHL ? b : a);
}

static DagValue *fold_shift(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0], *b = v->in[1];
    if (is_number(b, 0) || is_number(a, 0))
        return a;
    if (!is_constant(b))
        return NULL;
    if (unsigned_number(b) >= v->mode)
        return constant(d, v->mode, 0);
    if (has_constant(a, v->op) && a->in[1]->number + b->number < v->mode)
        return shifted(d, v->op, a->in[0], a->in[1]->number + b->number);
    if (v->op != OP_SRA || a->op != OP_SHL || a->in[1] != b)
        return NULL;
    DagValue extension = {OP_SIGN_INREG, v->mode, {a->in[0]}, .number = v->mode - b->number};
    return selector_covers(d->c->selector, &extension) ? dag_build(d, extension) : NULL;
}

static DagValue *fold_arithmetic(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0], *b = v->in[1];
    if (is_constant(a) && is_constant(b) && is_small(v))
        return fold_constants(d, v);
    switch (v->op) {
    case OP_ADD:
        return fold_add(d, a, b);
    case OP_SUB:
        return is_constant(b) && is_small(b) ? with_number(d, OP_ADD, a, -(uint64_t)b->number)
                                             : NULL;
    case OP_MUL:
        if (is_constant(b) && b->number > 0 && is_one_bit(b->number))
            return shifted(d, OP_SHL, a, __builtin_ctzll(b->number));
        return is_number(b, 0) ? b : NULL;
    case OP_AND:
        return fold_and(d, a, b);
    case OP_OR:
        return fold_or(d, a, b);
    case OP_XOR:
        return is_number(b, 0) ? a : is_inversion(v) && is_inversion(a) ? a->in[0] : NULL;
    default:
        return fold_shift(d, v);
    }
}

static DagValue *fold_comparison(Dag *d, DagValue *v) {
    if (!mode_is_integer(v->in[0]->mode))
        return NULL;
    if (is_constant(v->in[0]) && is_constant(v->in[1]))
        return constant(d, I1, holds(v->number, v->in[0], v->in[1]));
    if (is_constant(v->in[0])) {
        swap_operands(v, 0);
        v->number = relation_swapped(v->number);
    }
    // Against a constant, "less" and "at least" become "at most" and "greater".
    DagValue *a = v->in[0], *b = v->in[1];
    Relation order = v->number & ORDERED;
    if (!is_constant(b) || !is_small(b) || (order != LESS && order != (GREATER | EQUAL)))
        return NULL;
    if (unsigned_number(b) == (v->number & UNSIGNED ? 0 : (uint64_t)1 << (b->mode - 1)))
        return constant(d, I1, order != LESS);
    return compared_to(d, v->number ^ EQUAL, a, (uint64_t)b->number - 1);
}

static DagValue *fold_select(DagValue *v) {
    if (is_inversion(v->in[0])) {
        v->in[0] = v->in[0]->in[0];
        swap_operands(v, 1);
    }
    if (is_constant(v->in[0]))
        return v->in[v->in[0]->number ? 1 : 2];
    return v->in[1] == v->in[2] ? v->in[1] : NULL;
}

static bool is_extension(const DagValue *v) {
    return v->op == OP_ZERO_EXTEND || v->op == OP_SIGN_EXTEND || v->op == OP_ANY_EXTEND;
}

static DagValue *fold_extension(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0];
    if (is_constant(a) && (v->op != OP_ZERO_EXTEND || a->number >= 0))
        return constant(d, v->mode, a->number);
    if (is_constant(a) && a->mode < I64)
        return constant(d, v->mode, unsigned_number(a));
    if (a->op == v->op || a->op == OP_ZERO_EXTEND)
        return convert(d, a->op, v->mode, a->in[0]);
    if (v->op == OP_ANY_EXTEND && a->op == OP_TRUNCATE)
        return resized(d, OP_ANY_EXTEND, v->mode, a->in[0]);
    if (a->mode != I1 || a->op != OP_TRUNCATE || a->in[0]->mode != I32 || v->mode < I32)
        return NULL;
    // The bit need not pass through a predicate.
    a = v->op == OP_ZERO_EXTEND
            ? with_number(d, OP_AND, a->in[0], 1)
            : dag_build(d, (DagValue){OP_SIGN_INREG, I32, {a->in[0]}, .number = 1});
    return resized(d, v->op, v->mode, a);
}

static DagValue *fold_truncation(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0];
    if (is_constant(a))
        return constant(d, v->mode, a->number);
    if (is_extension(a) || (a->op == OP_TRUNCATE && !dag_is_legal(d, a->mode)))
        return resized(d, a->op, v->mode, a->in[0]);
    if (a->op == OP_BUILD_PAIR && v->mode == I32)
        return a->in[0];
    if (a->op == OP_SRL && a->in[0]->op == OP_BUILD_PAIR && is_number(a->in[1], I32) &&
        v->mode == I32)
        return a->in[0]->in[1];
    return NULL;
}

static DagValue *fold_sign_inreg(Dag *d, const DagValue *v) {
    DagValue *a = v->in[0];
    if (is_constant(a))
        return constant(d, v->mode, sign_extended(a->number, v->number));
    return a->signs > v->mode - v->number || settle_load(a, v->number, EXTEND_SIGN) ? a : NULL;
}

DagValue *dag_fold(Dag *d, DagValue *v) {
    DagValue *a = v->in[0];
    if (op_is(v->op, IS_COMMUTATIVE) && !is_constant(v->in[1]) &&
        (is_constant(a) || (a->op == OP_SPLAT && v->in[1]->op != OP_SPLAT)))
        swap_operands(v, 0);
    if (v->op >= OP_ADD && v->op <= OP_SRA)
        return fold_arithmetic(d, v);
    if (is_extension(v))
        return fold_extension(d, v);
    switch (v->op) {
    case OP_SETCC:
        return fold_comparison(d, v);
    case OP_SELECT:
    case OP_VSELECT:
        return fold_select(v);
    case OP_TRUNCATE:
        return fold_truncation(d, v);
    case OP_SIGN_INREG:
        return fold_sign_inreg(d, v);
    case OP_FSHL:
    case OP_FSHR:
        return is_number(v->in[2], 0) ? v->in[v->op == OP_FSHR] : NULL;
    case OP_BITCAST:
        return a->mode == v->mode ? a : a->op == OP_BITCAST ? bitcast(d, v->mode, a->in[0]) : NULL;
    default:
        return NULL;
    }
}
