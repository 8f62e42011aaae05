#include "verify/solver/sat/lemmas.h"

#include <math.h>

static bool is_integer_operation(Op op) {
    return op == OP_MUL || op == OP_UDIV || op == OP_UREM;
}

static unsigned orders_of(const Atom *atom) {
    Op op = atom->shape.op;
    return op == OP_MUL || op == OP_FADD || op == OP_FMUL || op == OP_FMA ? 2 : 1;
}

bool atoms_are_akin(const Atom *a, const Atom *b) {
    const TermNode *x = &a->shape, *y = &b->shape;
    if (a == b || x->op != y->op || x->data != y->data || x->mode != y->mode ||
        a->count != b->count || !a->count)
        return false;
    return is_integer_operation(x->op) ||
           (x->width == y->width && (!op_is_float(x->op) || a->args[0].width == b->args[0].width));
}

// The low bits of a product depend only on the low bits of its operands.
static Word compared_part(const Atom *atom, const Word *a, const Word *other) {
    return word_slice(*a, 0,
                      atom->shape.op == OP_MUL ? MIN(a->width, other->width)
                                               : MAX(a->width, other->width));
}

static const Word *operand_in_order(const Atom *atom, unsigned index, unsigned order) {
    return &atom->args[index < 2 ? index ^ order : index];
}

static bool differ_now(const Word *a, const Word *b, unsigned width) {
    for (unsigned i = 0; i < width; i++) {
        if (wire_value(a->circuit, i < a->width ? a->bits[i] : WIRE_FALSE) !=
            wire_value(a->circuit, i < b->width ? b->bits[i] : WIRE_FALSE))
            return true;
    }
    return false;
}

bool atoms_conflict(const Atom *a, const Atom *b) {
    unsigned shared = MIN(a->result.width, b->result.width);
    for (unsigned order = 0; order < orders_of(a); order++) {
        bool agree = true;
        for (unsigned i = 0; agree && i < a->count; i++) {
            const Word *x = &a->args[i], *y = operand_in_order(b, i, order);
            agree = !differ_now(x, y, a->shape.op == OP_MUL ? shared : MAX(x->width, y->width));
        }
        if (agree)
            return differ_now(&a->result, &b->result, shared);
    }
    return false;
}

static Wire operands_agree(Blaster *blaster, const Atom *a, const Atom *b, unsigned order) {
    if (a->shape.op == OP_READ) { // folding takes the offsets off, so a word's bytes share one test
        Term same_address = t_eq(a->shape.args[1], b->shape.args[1]);
        guint atoms = blaster->atoms->len;
        if (blast(blaster, same_address, INFINITY) && blaster->atoms->len == atoms &&
            (word_value(blasted(blaster, same_address)) || !atoms_conflict(a, b)))
            return blasted(blaster, same_address).bits[0];
    }
    Wire agree = WIRE_TRUE;
    for (unsigned i = 0; i < a->count; i++) {
        const Word *x = &a->args[i], *y = operand_in_order(b, i, order);
        agree = wire_and(blaster->circuit, agree,
                         word_equal(compared_part(a, x, y), compared_part(a, y, x)));
    }
    return agree;
}

void relate_atoms(Blaster *blaster, const Atom *a, const Atom *b) {
    unsigned shared = MIN(a->result.width, b->result.width);
    Wire agree = WIRE_FALSE;
    for (unsigned order = 0; order < orders_of(a); order++)
        agree = wire_or(blaster->circuit, agree, operands_agree(blaster, a, b, order));
    if (agree != WIRE_FALSE)
        circuit_imply(
            blaster->circuit, agree,
            word_equal(word_slice(a->result, 0, shared), word_slice(b->result, 0, shared)));
}

static Wire is_number(Word a, Bits value) {
    return word_equal(a, word_constant(a.circuit, a.width, value));
}

bool bound_atom(const Atom *atom) {
    if (!is_integer_operation(atom->shape.op))
        return false;
    Word a = atom->args[0], b = atom->args[1], result = atom->result;
    Circuit *circuit = a.circuit;
    if (atom->shape.op == OP_MUL) {
        circuit_imply(circuit, wire_or(circuit, is_number(a, 0), is_number(b, 0)),
                      is_number(result, 0));
        circuit_imply(circuit, is_number(a, 1), word_equal(result, b));
        circuit_imply(circuit, is_number(b, 1), word_equal(result, a));
    } else if (atom->shape.op == OP_UDIV) {
        circuit_imply(circuit, word_any(b), wire_not(word_less(a, result)));
        circuit_imply(circuit, is_number(b, 1), word_equal(result, a));
        circuit_require(circuit, wire_xor(circuit, word_less(a, b), word_any(result)));
    } else {
        circuit_imply(circuit, word_any(b), word_less(result, b));
        circuit_imply(circuit, word_less(a, b), word_equal(result, a));
        circuit_require(circuit, wire_not(word_less(a, result)));
    }
    return true;
}

void pin_atom(const Atom *atom, Bits result) {
    Circuit *circuit = atom->result.circuit;
    Wire is_here = WIRE_TRUE;
    for (unsigned i = 0; i < atom->count; i++)
        is_here = wire_and(circuit, is_here, is_number(atom->args[i], word_value(atom->args[i])));
    circuit_imply(circuit, is_here, is_number(atom->result, result));
}
