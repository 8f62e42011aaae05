// Division: by shifts or a multiplication if the divisor is a constant, else by the runtime.
#include "backend/native/dag/build.h"

static bool is_signed(const DagValue *v) {
    return v->op == OP_SDIV || v->op == OP_SREM;
}

static DagValue *by_power_of_two(Dag *d, const DagValue *v, unsigned log) {
    DagValue *a = v->in[0];
    if (!is_signed(v) || !log)
        return shifted(d, OP_SRL, a, log);
    DagValue *bias = shifted(d, OP_SRL, shifted(d, OP_SRA, a, v->mode - 1), v->mode - log);
    return shifted(d, OP_SRA, binary(d, OP_ADD, a, bias), log);
}

// The least shift for which rounding 2^shift / divisor up errs by too little to change the quotient
// of any number of `bits` bits.
static unsigned find_reciprocal(uint64_t divisor, unsigned bits, uint64_t *reciprocal) {
    for (unsigned shift = I32;; shift++) {
        *reciprocal = low_bits(shift) / divisor + 1;
        uint64_t excess = divisor - 1 - low_bits(shift) % divisor;
        if (excess <= (uint64_t)1 << (shift - bits))
            return shift - I32;
    }
}

static DagValue *by_reciprocal(Dag *d, const DagValue *v, uint64_t divisor) {
    DagValue *a = v->in[0];
    uint64_t reciprocal;
    unsigned shift =
        find_reciprocal(divisor, is_signed(v) || a->zeros >> 31 ? 31 : 32, &reciprocal);
    DagValue *high = with_number(d, is_signed(v) ? OP_MULHS : OP_MULHU, a, reciprocal);
    if (is_signed(v)) {
        high = shifted(d, OP_SRA, reciprocal >> 31 ? binary(d, OP_ADD, high, a) : high, shift);
        return binary(d, OP_ADD, high, shifted(d, OP_SRL, a, 31));
    }
    if (!(reciprocal >> I32))
        return shifted(d, OP_SRL, high, shift);
    DagValue *half_gap = shifted(d, OP_SRL, binary(d, OP_SUB, a, high), 1);
    return shifted(d, OP_SRL, binary(d, OP_ADD, half_gap, high), shift - 1);
}

static DagValue *quotient_by_constant(Dag *d, const DagValue *v) {
    DagValue *b = v->in[1];
    if (!is_constant(b) || !b->number || v->mode > I64)
        return NULL;
    bool is_negative = is_signed(v) && b->number < 0;
    uint64_t size = is_negative ? -(uint64_t)b->number : unsigned_number(b);
    DagValue *quotient = is_one_bit(size) ? by_power_of_two(d, v, __builtin_ctzll(size))
                         : v->mode == I32 ? by_reciprocal(d, v, size)
                                          : NULL;
    return quotient && is_negative ? negated(d, quotient) : quotient;
}

DagValue *dag_expand_division(Dag *d, const DagValue *v) {
    static const char *const NAMES[] = {"udiv", "div", "umod", "mod"};
    DagValue *a = v->in[0], *b = v->in[1];
    if (v->mode > WIDEST_ROUTINE)
        compilation_decline(d->c, "a division of more than %d bits", WIDEST_ROUTINE);
    unsigned bits = v->mode <= I32 ? I32 : v->mode <= I64 ? I64 : WIDEST_ROUTINE;
    if (bits != v->mode) {
        DagOp extension = is_signed(v) ? OP_SIGN_EXTEND : OP_ZERO_EXTEND;
        a = convert(d, extension, bits, a);
        return convert(d, OP_TRUNCATE, v->mode,
                       binary(d, v->op, a, convert(d, extension, bits, b)));
    }
    if (v->op == OP_UREM && is_constant(b) && b->number > 0 && is_one_bit(b->number))
        return with_number(d, OP_AND, a, b->number - 1);
    DagValue *quotient = quotient_by_constant(d, v);
    if (quotient && (v->op == OP_UREM || v->op == OP_SREM))
        return binary(d, OP_SUB, a, binary(d, OP_MUL, quotient, b));
    char size = bits == I32 ? 's' : bits == I64 ? 'd' : 't';
    return quotient ? quotient
                    : dag_call_routine(
                          d, arena_printf(d->arena, "__%s%ci3", NAMES[v->op - OP_UDIV], size), v);
}
