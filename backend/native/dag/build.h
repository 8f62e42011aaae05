// Short ways to build and look at values.
#pragma once

#include "backend/native/dag/dag.h"

enum { WIDEST_ROUTINE = 128 }; // bits; the runtime has none for wider integers

static inline DagValue *constant(Dag *d, Mode mode, int64_t number) {
    return dag_build(d, (DagValue){OP_CONSTANT, mode, .number = sign_extended(number, mode)});
}

static inline DagValue *symbol_leaf(Dag *d, const OutputSymbol *symbol, int64_t offset) {
    return dag_build(d,
                     (DagValue){OP_SYMBOL, POINTER, .number = (int32_t)offset, .symbol = symbol});
}

static inline DagValue *convert(Dag *d, DagOp op, Mode mode, DagValue *a) {
    return dag_build(d, (DagValue){op, mode, .in = {a}});
}

static inline DagValue *unary(Dag *d, DagOp op, DagValue *a) {
    return convert(d, op, a->mode, a);
}

static inline DagValue *binary(Dag *d, DagOp op, DagValue *a, DagValue *b) {
    return dag_build(d, (DagValue){op, a->mode, .in = {a, b}});
}

static inline DagValue *with_number(Dag *d, DagOp op, DagValue *a, int64_t number) {
    return binary(d, op, a, constant(d, a->mode, number));
}

static inline DagValue *shifted(Dag *d, DagOp op, DagValue *a, unsigned amount) {
    return binary(d, op, a, constant(d, I32, amount));
}

static inline DagValue *inverted(Dag *d, DagValue *a) {
    return with_number(d, OP_XOR, a, -1);
}

static inline DagValue *negated(Dag *d, DagValue *a) {
    return binary(d, OP_SUB, constant(d, a->mode, 0), a);
}

static inline DagValue *bitcast(Dag *d, Mode mode, DagValue *a) {
    return convert(d, OP_BITCAST, mode, a);
}

static inline DagValue *as_integer(Dag *d, DagValue *a) {
    return bitcast(d, mode_size(a->mode), a);
}

// `extension` applies if `a` is narrower than `bits`.
static inline DagValue *resized(Dag *d, DagOp extension, unsigned bits, DagValue *a) {
    return bits == a->mode ? a : convert(d, bits < a->mode ? OP_TRUNCATE : extension, bits, a);
}

// `bits` bits of `a`, from bit `start`.
static inline DagValue *bit_field(Dag *d, DagValue *a, unsigned start, unsigned bits) {
    return resized(d, OP_ANY_EXTEND, bits, shifted(d, OP_SRL, a, start));
}

// `whole`, which may be NULL, with `part` or-ed in at bit `start`.
static inline DagValue *with_field(Dag *d, Mode mode, DagValue *whole, DagValue *part,
                                   unsigned start) {
    DagOp extension = start + part->mode >= mode ? OP_ANY_EXTEND : OP_ZERO_EXTEND;
    DagValue *placed = shifted(d, OP_SHL, resized(d, extension, mode, part), start);
    return whole ? binary(d, OP_OR, whole, placed) : placed;
}

static inline DagValue *compared(Dag *d, Relation relation, DagValue *a, DagValue *b) {
    return dag_build(
        d, (DagValue){OP_SETCC, mode_vector(I1, mode_lanes(a->mode)), {a, b}, .number = relation});
}

static inline DagValue *compared_to(Dag *d, Relation relation, DagValue *a, int64_t number) {
    return compared(d, relation, a, constant(d, a->mode, number));
}

static inline DagValue *chosen(Dag *d, DagValue *condition, DagValue *a, DagValue *b) {
    return dag_build(d, (DagValue){OP_SELECT, a->mode, .in = {condition, a, b}});
}

// Of a whole long vector.
static inline Mode long_mode(const Dag *d, Mode lane) {
    return mode_vector(lane, 8 * d->c->vector_bytes / lane);
}

static inline DagValue *sign_bit(Dag *d, Mode mode) {
    return shifted(d, OP_SHL, constant(d, mode, 1), mode - 1);
}

static inline DagValue *get_register(Dag *d, Mode mode, unsigned reg) {
    return dag_build(d, (DagValue){OP_GET, mode, .number = reg});
}

static inline void set_register(Dag *d, unsigned reg, DagValue *a) {
    dag_build(d, (DagValue){OP_SET, .in = {a}, .number = reg});
}

static inline void jump(Dag *d, Block *to) {
    dag_build(d, (DagValue){OP_BR, .target = to});
    dag_link(d, to);
}

static inline void branch(Dag *d, DagValue *condition, Block *then, Block *otherwise) {
    dag_build(d, (DagValue){OP_BRCOND, .in = {condition}, .target = then});
    dag_link(d, then);
    jump(d, otherwise);
}

static inline bool is_constant(const DagValue *v) {
    return v && v->op == OP_CONSTANT;
}

static inline bool is_number(const DagValue *v, int64_t number) {
    return is_constant(v) && v->number == number;
}

// Of a constant of up to 64 bits.
static inline uint64_t unsigned_number(const DagValue *v) {
    return v->number & low_bits(v->mode);
}

static inline bool has_constant(const DagValue *v, DagOp op) {
    return v->op == op && is_constant(v->in[1]);
}

static inline bool is_all_ones(const DagValue *v) {
    return is_number(v->op == OP_SPLAT ? v->in[0] : v, -1);
}

static inline bool is_one_bit(uint64_t number) {
    return number && !(number & (number - 1));
}

// The operands and the mode of `v`, without what the passes have noted on it.
static inline DagValue value_outline(const DagValue *v) {
    return (DagValue){
        v->op,      v->mode, {v->in[0], v->in[1], v->in[2]}, v->number, .memory = v->memory,
        v->implicit};
}
