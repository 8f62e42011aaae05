#include "verify/solver/sat/atom.h"

#include "verify/solver/sat/floats.h"

bool atom_reads_inputs(const Atom *atom) {
    const TermNode *shape = &atom->shape;
    if (shape->op == OP_READ)
        return shape->args[0]->op != OP_MEMORY_TABLE;
    return shape->op == OP_APPLY ? !((const NamedSymbol *)shape->data)->evaluate
                                 : shape->op < OP_READ;
}

// The operands of a fused multiply-add are two magnitudes, the addend, and the product's sign.
Bits atom_meaning(const Atom *atom, const Inputs *inputs) {
    Bits values[MAX_APPLY_ARGUMENTS + 1] = {0};
    for (unsigned i = 0; i < atom->count; i++)
        values[i + (atom->shape.op == OP_READ)] = word_value(atom->args[i]);
    if (atom->shape.op == OP_FMA && values[3])
        values[0] |= bits_sign_bit(atom->shape.width);
    return node_meaning(&atom->shape, values, inputs);
}

static size_t varying_bits(Word a) {
    size_t count = 1;
    for (unsigned i = 0; i < a.width; i++)
        count += a.bits[i] > WIRE_TRUE;
    return count;
}

static uint32_t table_size(const Atom *atom) {
    return (uint32_t)(atom->shape.args[0]->value >> 32);
}

size_t atom_cost(const Atom *atom) {
    size_t width = atom->shape.width;
    if (atom->shape.op <= OP_APPLY)
        return atom->shape.op == OP_READ && !atom_reads_inputs(atom) ? 100 + 4 * table_size(atom)
                                                                     : 0;
    switch (atom->shape.op) {
    case OP_MUL:
        if (word_is_constant(atom->args[1]))
            return 2 * width * scaling_steps(word_value(atom->args[1]), width);
        return 2 * width * MIN(varying_bits(atom->args[0]), varying_bits(atom->args[1]));
    case OP_UDIV:
    case OP_UREM:
        return 5 * width *
               (word_is_constant(atom->args[1]) ? 1 + bits_length(word_value(atom->args[1]))
                                                : width);
    case OP_FMUL:
    case OP_FDIV:
    case OP_FMA:
    case OP_FSQRT:
        return 4 * width * width;
    default:
        return (atom->shape.op == OP_FADD ? 50 : 10) * MAX(width, atom->args[0].width);
    }
}

// The byte at an offset whose bits from `bits` up are those of `first`.
static Word table_byte(const Atom *atom, Word offset, unsigned bits, uint32_t first) {
    const uint8_t *bytes = atom->shape.args[0]->data;
    if (!bits || first >= table_size(atom))
        return word_constant(offset.circuit, 8, first < table_size(atom) ? bytes[first] : 0);
    Wire bit = offset.bits[--bits];
    Word low = table_byte(atom, offset, bits, bit == WIRE_TRUE ? UINT32_MAX : first);
    return bit == WIRE_FALSE
               ? low
               : word_select(bit, table_byte(atom, offset, bits, first | 1U << bits), low);
}

Word atom_definition(const Atom *atom) {
    const Word *args = atom->args;
    Word remainder;
    switch (atom->shape.op) {
    case OP_READ: {
        Word start = word_constant(args->circuit, 32, atom->shape.args[0]->value);
        return table_byte(atom, word_subtract(args[0], start), 32, 0);
    }
    case OP_MUL:
        return word_multiply(args[0], args[1]);
    case OP_UDIV:
        return word_divide(args[0], args[1], &remainder);
    case OP_UREM:
        word_divide(args[0], args[1], &remainder);
        return remainder;
    case OP_FMA: {
        Word first = word_concat(args[3], word_slice(args[0], 0, args[0].width - 1));
        return word_float_operation(&atom->shape, (Word[]){first, args[1], args[2]});
    }
    default:
        return word_float_operation(&atom->shape, args);
    }
}
