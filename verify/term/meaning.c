// The concrete meaning of every operation: constant folding and the evaluator both come here.
#include "verify/term/fold.h"

static Bits quotient(Bits a, Bits b) {
    return b ? a / b : ~(Bits)0;
}

static Bits residue(Bits a, Bits b) {
    return b ? a % b : a;
}

static Bits signed_division(Op op, Bits a, Bits b, unsigned width) {
    bool a_negative = bits_signed(a, width) < 0, b_negative = bits_signed(b, width) < 0;
    a = (a_negative ? -a : a) & bits_mask(width);
    b = (b_negative ? -b : b) & bits_mask(width);
    if (op == OP_SREM)
        return a_negative ? -residue(a, b) : residue(a, b);
    return a_negative != b_negative ? -quotient(a, b) : quotient(a, b);
}

static uint8_t read_byte(Term memory, uint32_t address, const Inputs *inputs) {
    if (memory->op != OP_MEMORY_TABLE)
        return inputs_get_key_byte(inputs, (InputKey)memory->value, address);
    uint32_t offset = address - (uint32_t)memory->value, size = (uint32_t)(memory->value >> 32);
    return offset < size ? ((const uint8_t *)memory->data)[offset] : 0;
}

static Bits applied(Term node, const Bits *values, const Inputs *inputs) {
    const NamedSymbol *function = node->data;
    if (function->evaluate)
        return function->evaluate(values);
    InputKey key = input_key_at((InputKey)node->value, values, node->count);
    return inputs_get_key(inputs, key, node->width, HINT_INTEGER);
}

static Bits combined(Term node, const Bits *values) {
    Bits result = node->op == OP_SUM ? node->value : values[0];
    unsigned low = 0;
    for (unsigned i = 1; i < node->count; i++) {
        if (node->op == OP_AND)
            result &= values[i];
        else if (node->op == OP_XOR)
            result ^= values[i];
        else if (node->op == OP_CONCAT)
            result |= values[i] << (low += node->args[i - 1]->width);
        else if (i % 2)
            result += values[i - 1] * values[i];
    }
    return result;
}

static Bits uncut_meaning(Term node, const Bits *v, const Inputs *inputs) {
    unsigned width = node->count ? node->args[0]->width : 0;
    switch (node->op) {
    case OP_CONST:
        return node->value;
    case OP_VAR:
        return inputs_get_key(inputs, (InputKey)node->value, node->width, node->mode);
    case OP_CHOICE:
        return inputs_get_key(inputs, (InputKey)node->value, node->width, HINT_INTEGER);
    case OP_READ:
        return read_byte(node->args[0], (uint32_t)v[1], inputs);
    case OP_APPLY:
        return applied(node, v, inputs);
    case OP_NOT:
        return ~v[0];
    case OP_AND:
    case OP_XOR:
    case OP_CONCAT:
    case OP_SUM:
        return combined(node, v);
    case OP_SLICE:
        return v[0] >> node->value;
    case OP_FILL:
        return -v[0];
    case OP_REVERSE:
        return bits_reverse(v[0], width);
    case OP_MUL:
        return v[0] * v[1];
    case OP_UDIV:
        return quotient(v[0], v[1]);
    case OP_UREM:
        return residue(v[0], v[1]);
    case OP_SDIV:
    case OP_SREM:
        return signed_division(node->op, v[0], v[1], width);
    case OP_SHL:
        return v[1] < width ? v[0] << v[1] : 0;
    case OP_LSHR:
        return v[1] < width ? v[0] >> v[1] : 0;
    case OP_ASHR:
        return (Bits)(bits_signed(v[0], width) >> MIN(v[1], MAX_WIDTH - 1));
    case OP_CLZ:
        return width - bits_length(v[0]);
    case OP_POPCOUNT:
        return bits_popcount(v[0]);
    case OP_EQ:
        return v[0] == v[1];
    case OP_ULT:
        return v[0] < v[1];
    case OP_SLT:
        return bits_signed(v[0], width) < bits_signed(v[1], width);
    case OP_ITE:
        return v[0] ? v[1] : v[2];
    default:
        return op_is_float(node->op) ? float_meaning(node, v) : 0; // a memory has no value
    }
}

Bits node_meaning(Term node, const Bits *values, const Inputs *inputs) {
    return uncut_meaning(node, values, inputs) & bits_mask(node->width);
}
