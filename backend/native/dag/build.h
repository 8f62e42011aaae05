// Short ways to build and look at values.
#pragma once

#include "backend/native/dag/dag.h"

enum { WIDEST_ROUTINE = 128 }; // bits; the runtime has none for wider integers

static inline Value *constant(Dag *d, Mode mode, int64_t number) {
    return dag_build(d, (Value){OP_CONSTANT, mode, .number = sign_extended(number, mode)});
}

static inline Value *symbol_leaf(Dag *d, const Symbol *symbol, int64_t offset) {
    return dag_build(d, (Value){OP_SYMBOL, POINTER, .number = (int32_t)offset, .symbol = symbol});
}

static inline Value *convert(Dag *d, Op op, Mode mode, Value *a) {
    return dag_build(d, (Value){op, mode, .in = {a}});
}

static inline Value *unary(Dag *d, Op op, Value *a) {
    return convert(d, op, a->mode, a);
}

static inline Value *binary(Dag *d, Op op, Value *a, Value *b) {
    return dag_build(d, (Value){op, a->mode, .in = {a, b}});
}

static inline Value *with_number(Dag *d, Op op, Value *a, int64_t number) {
    return binary(d, op, a, constant(d, a->mode, number));
}

static inline Value *shifted(Dag *d, Op op, Value *a, unsigned amount) {
    return binary(d, op, a, constant(d, I32, amount));
}

static inline Value *inverted(Dag *d, Value *a) {
    return with_number(d, OP_XOR, a, -1);
}

static inline Value *negated(Dag *d, Value *a) {
    return binary(d, OP_SUB, constant(d, a->mode, 0), a);
}

static inline Value *bitcast(Dag *d, Mode mode, Value *a) {
    return convert(d, OP_BITCAST, mode, a);
}

static inline Value *as_integer(Dag *d, Value *a) {
    return bitcast(d, mode_size(a->mode), a);
}

// `extension` applies if `a` is narrower than `bits`.
static inline Value *resized(Dag *d, Op extension, unsigned bits, Value *a) {
    return bits == a->mode ? a : convert(d, bits < a->mode ? OP_TRUNCATE : extension, bits, a);
}

// `bits` bits of `a`, from bit `start`.
static inline Value *bit_field(Dag *d, Value *a, unsigned start, unsigned bits) {
    return resized(d, OP_ANY_EXTEND, bits, shifted(d, OP_SRL, a, start));
}

// `whole`, which may be NULL, with `part` or-ed in at bit `start`.
static inline Value *with_field(Dag *d, Mode mode, Value *whole, Value *part, unsigned start) {
    Op extension = start + part->mode >= mode ? OP_ANY_EXTEND : OP_ZERO_EXTEND;
    Value *placed = shifted(d, OP_SHL, resized(d, extension, mode, part), start);
    return whole ? binary(d, OP_OR, whole, placed) : placed;
}

static inline Value *compared(Dag *d, Relation relation, Value *a, Value *b) {
    return dag_build(
        d, (Value){OP_SETCC, mode_vector(I1, mode_lanes(a->mode)), {a, b}, .number = relation});
}

static inline Value *compared_to(Dag *d, Relation relation, Value *a, int64_t number) {
    return compared(d, relation, a, constant(d, a->mode, number));
}

static inline Value *chosen(Dag *d, Value *condition, Value *a, Value *b) {
    return dag_build(d, (Value){OP_SELECT, a->mode, .in = {condition, a, b}});
}

static inline Value *sign_bit(Dag *d, Mode mode) {
    return shifted(d, OP_SHL, constant(d, mode, 1), mode - 1);
}

static inline Value *get_register(Dag *d, Mode mode, unsigned reg) {
    return dag_build(d, (Value){OP_GET, mode, .number = reg});
}

static inline void set_register(Dag *d, unsigned reg, Value *a) {
    dag_build(d, (Value){OP_SET, .in = {a}, .number = reg});
}

static inline void jump(Dag *d, Block *to) {
    dag_build(d, (Value){OP_BR, .target = to});
    dag_link(d, to);
}

static inline void branch(Dag *d, Value *condition, Block *then, Block *otherwise) {
    dag_build(d, (Value){OP_BRCOND, .in = {condition}, .target = then});
    dag_link(d, then);
    jump(d, otherwise);
}

static inline bool is_constant(const Value *v) {
    return v && v->op == OP_CONSTANT;
}

static inline bool is_number(const Value *v, int64_t number) {
    return is_constant(v) && v->number == number;
}

// Of a constant of up to 64 bits.
static inline uint64_t unsigned_number(const Value *v) {
    return v->number & low_bits(v->mode);
}

static inline bool has_constant(const Value *v, Op op) {
    return v->op == op && is_constant(v->in[1]);
}

static inline bool is_all_ones(const Value *v) {
    return is_number(v->op == OP_SPLAT ? v->in[0] : v, -1);
}

static inline bool is_one_bit(uint64_t number) {
    return number && !(number & (number - 1));
}

// The operands and the mode of `v`, without what the passes have noted on it.
static inline Value value_outline(const Value *v) {
    return (Value){
        v->op,      v->mode, {v->in[0], v->in[1], v->in[2]}, v->number, .memory = v->memory,
        v->implicit};
}
