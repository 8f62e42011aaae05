#include "verify/solver/sat/same.h"

enum { MAX_DEPTH = 200, MAX_STEPS = 4000, MAX_COMMUTED = 3, KEY_SPREAD = 40503 };

typedef struct Matching {
    Blaster *blaster;
    double deadline;
    unsigned steps, depth;
} Matching;

static Wire same(Matching *matching, Term a, Term b);

static bool has_wire(const Matching *matching, Term condition) {
    return is_blasted(matching->blaster, condition) ||
           blast(matching->blaster, condition, matching->deadline);
}

static Wire same_arms(Matching *matching, Term select, Term other) {
    Term condition = select->args[0];
    if (!has_wire(matching, condition))
        return WIRE_FALSE;
    bool is_alike = other->op == OP_ITE && other->args[0] == condition;
    Wire then = same(matching, select->args[1], is_alike ? other->args[1] : other);
    Wire otherwise = same(matching, select->args[2], is_alike ? other->args[2] : other);
    return wire_select(matching->blaster->circuit, blasted_bit(matching->blaster, condition), then,
                       otherwise);
}

typedef struct Operand {
    Term term, factor;
} Operand;

// Whether each of `left` is the same as its own one of `right`.
static Wire same_in_any_order(Matching *matching, const Operand *left, Operand *right,
                              unsigned count) {
    Circuit *circuit = matching->blaster->circuit;
    Wire any = count ? WIRE_FALSE : WIRE_TRUE;
    for (unsigned i = 0; i < count; i++) {
        Operand taken = right[i];
        Wire first =
            left->factor == taken.factor ? same(matching, left->term, taken.term) : WIRE_FALSE;
        if (first == WIRE_FALSE)
            continue;
        right[i] = right[0];
        Wire rest = same_in_any_order(matching, left + 1, right + 1, count - 1);
        right[i] = taken;
        any = wire_or(circuit, any, wire_and(circuit, first, rest));
    }
    return any;
}

// Those of `a` that `b` lacks. Stops counting past MAX_COMMUTED.
static unsigned own_operands(Term a, Term b, Operand *own) {
    unsigned count = 0, stride = a->op == OP_SUM ? 2 : 1;
    Bits taken = 0;
    for (unsigned i = 0; i < a->count && count <= MAX_COMMUTED; i += stride) {
        unsigned k = 0;
        while (k < b->count &&
               (taken >> k & 1 || memcmp(a->args + i, b->args + k, stride * sizeof(Term)) != 0))
            k += stride;
        if (k < b->count)
            taken |= (Bits)1 << k;
        else
            own[count++] = (Operand){a->args[i], stride == 2 ? a->args[i + 1] : NULL};
    }
    return count;
}

static bool commutes(Op op) {
    return op == OP_AND || op == OP_XOR || op == OP_SUM || op == OP_MUL || op == OP_FADD ||
           op == OP_FMUL;
}

static Wire same_operands(Matching *matching, Term a, Term b) {
    if (commutes(a->op)) {
        Operand left[MAX_COMMUTED + 1], right[MAX_COMMUTED + 1];
        unsigned count = own_operands(a, b, left);
        if (count > MAX_COMMUTED || own_operands(b, a, right) != count)
            return WIRE_FALSE;
        return same_in_any_order(matching, left, right, count);
    }
    Wire all = WIRE_TRUE;
    for (unsigned i = 0; i < a->count && all != WIRE_FALSE; i++)
        all = wire_and(matching->blaster->circuit, all, same(matching, a->args[i], b->args[i]));
    return all;
}

static bool are_alike(Term a, Term b) {
    return a->op == b->op && a->count && a->count == b->count && a->value == b->value &&
           a->mode == b->mode && a->data == b->data;
}

static Wire same(Matching *matching, Term a, Term b) {
    Blaster *blaster = matching->blaster;
    if (a == b || a->width != b->width || !a->width)
        return a == b ? WIRE_TRUE : WIRE_FALSE;
    if (a->width == 1 && matching->depth && has_wire(matching, a) && has_wire(matching, b))
        return wire_not(
            wire_xor(blaster->circuit, blasted_bit(blaster, a), blasted_bit(blaster, b)));
    if (a->op != OP_ITE && b->op != OP_ITE && !are_alike(a, b))
        return WIRE_FALSE;
    // The table hashes only the low half of a key, so that depends on both terms.
    gpointer key =
                 GSIZE_TO_POINTER(((gsize)MAX(a->id, b->id) << 32 |
                                   (uint32_t)(MIN(a->id, b->id) + KEY_SPREAD * MAX(a->id, b->id)))),
             known;
    if (g_hash_table_lookup_extended(blaster->sameness, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    if (matching->depth == MAX_DEPTH || ++matching->steps > MAX_STEPS)
        return WIRE_FALSE;
    matching->depth++;
    bool opens_a = a->op == OP_ITE && (b->op != OP_ITE || a->id > b->id);
    Wire result = opens_a           ? same_arms(matching, a, b)
                  : b->op == OP_ITE ? same_arms(matching, b, a)
                                    : same_operands(matching, a, b);
    matching->depth--;
    g_hash_table_insert(blaster->sameness, key, GUINT_TO_POINTER(result));
    return result;
}

Wire wire_same(Blaster *blaster, Term a, Term b, double deadline) {
    return same(&(Matching){blaster, .deadline = deadline}, a, b);
}
