// Which bits of an integer are zero, and how many copy its sign. A shift by a variable tells
// nothing, since the machine's result for a wild amount is not the IR's. So `freeze` costs nothing.
#include "backend/native/dag/build.h"

static unsigned trailing_zeros(const DagValue *v) {
    return ~v->zeros ? __builtin_ctzll(~v->zeros) : 64;
}

// How many low bits may be set.
static unsigned used_bits(const DagValue *v) {
    uint64_t possible = ~v->zeros & low_bits(v->mode);
    return possible ? 64 - __builtin_clzll(possible) : 0;
}

static uint64_t find_zeros(const DagValue *v) {
    const DagValue *a = v->in[0], *b = v->in[1];
    switch (v->op) {
    case OP_CONSTANT:
        return ~v->number;
    case OP_AND:
        return a->zeros | b->zeros;
    case OP_OR:
    case OP_XOR:
        return a->zeros & b->zeros;
    case OP_SELECT:
        return b->zeros & v->in[2]->zeros;
    case OP_ADD:
        return ~low_bits(MAX(used_bits(a), used_bits(b)) + 1) |
               low_bits(MIN(trailing_zeros(a), trailing_zeros(b)));
    case OP_MUL:
        return ~low_bits(used_bits(a) + used_bits(b));
    case OP_SHL:
        return is_constant(b) ? ~(~a->zeros << b->number) : 0;
    case OP_SRL:
        return is_constant(b) ? ~((~a->zeros & low_bits(v->mode)) >> b->number) : 0;
    case OP_ZERO_EXTEND:
        return a->zeros | ~low_bits(a->mode);
    case OP_TRUNCATE:
        return a->zeros;
    case OP_CTLZ:
    case OP_CTTZ:
    case OP_CTPOP:
        return ~low_bits(g_bit_storage(v->mode));
    case OP_LOAD:
        return v->memory.extension == EXTEND_ZERO ? ~low_bits(v->memory.mode) : 0;
    default:
        return 0;
    }
}

static unsigned find_signs(const DagValue *v) {
    const DagValue *a = v->in[0], *b = v->in[1];
    switch (v->op) {
    case OP_CONSTANT:
        return __builtin_clrsbll(v->number) + 1 - (64 - v->mode);
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SMIN:
    case OP_SMAX:
        return MIN(a->signs, b->signs);
    case OP_SELECT:
        return MIN(b->signs, v->in[2]->signs);
    case OP_SRA:
        return is_constant(b) ? MIN(a->signs + b->number, v->mode) : 1;
    case OP_SIGN_EXTEND:
        return a->signs + v->mode - a->mode;
    case OP_SIGN_INREG:
        return v->mode - v->number + 1;
    case OP_LOAD:
        return v->memory.extension == EXTEND_SIGN ? v->mode - v->memory.mode + 1 : 1;
    default:
        return 1;
    }
}

void dag_find_known_bits(DagValue *v) {
    if (!mode_is_integer(v->mode) || v->mode > I64) {
        v->signs = 1;
        return;
    }
    v->zeros |= find_zeros(v) & low_bits(v->mode);
    unsigned signs = find_signs(v), leading_zeros = v->mode - used_bits(v);
    v->signs = MAX(MAX(v->signs, signs), leading_zeros);
}
