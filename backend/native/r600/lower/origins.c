// Finds what each address may point into, and its low bits. Private memory is registers, and a
// table is read through another buffer than global memory, so both must be known at each access.
#include "backend/native/r600/lower/lowering.h"

static Array *array_of(const Lowering *l, unsigned origin) {
    Array *array = &l->arrays[origin - ORIGIN_SLOT];
    for (; array->merged; array = array->merged)
        array->merged = array->merged->merged ? array->merged->merged : array->merged;
    return array;
}

static void merge_arrays(const Lowering *l, unsigned a, unsigned b) {
    if (array_of(l, a) != array_of(l, b))
        array_of(l, MAX(a, b))->merged = array_of(l, MIN(a, b));
}

Fact r600_fact_of(const Dag *d, const DagValue *v) {
    if (v->op == OP_CONSTANT)
        return (Fact){ORIGIN_NONE, VECTOR_BYTES, v->number & (VECTOR_BYTES - 1)};
    if (v->op == OP_FRAME)
        return (Fact){ORIGIN_SLOT + v->number, VECTOR_BYTES, 0};
    if (v->op == OP_SYMBOL)
        return (Fact){ORIGIN_TABLE, 1, 0};
    return lowering_of(d)->facts ? lowering_of(d)->facts[v->reg] : (Fact){ORIGIN_ELSEWHERE, 1, 0};
}

Array *r600_array_at(const Dag *d, const DagValue *address) {
    const Lowering *l = lowering_of(d);
    unsigned origin = l->has_loose_slot ? ORIGIN_SLOT : r600_fact_of(d, address).origin;
    return origin >= ORIGIN_SLOT ? array_of(l, origin) : NULL;
}

static void lose(Lowering *l, unsigned origin) {
    l->has_loose_slot |= origin >= ORIGIN_SLOT;
    l->has_loose_table |= origin == ORIGIN_TABLE || origin == ORIGIN_MIXED;
}

static Fact either(Lowering *l, Fact a, Fact b) {
    if (!a.modulus)
        return b;
    unsigned low = MIN(a.origin, b.origin), high = MAX(a.origin, b.origin);
    if (low >= ORIGIN_SLOT)
        merge_arrays(l, low, high);
    else if (high >= ORIGIN_SLOT)
        lose(l, low);
    Fact fact = {low == ORIGIN_ELSEWHERE && high == ORIGIN_TABLE ? ORIGIN_MIXED : high,
                 MIN(a.modulus, b.modulus), 0};
    while ((a.residue ^ b.residue) % fact.modulus)
        fact.modulus /= 2;
    fact.residue = a.residue % fact.modulus;
    return fact;
}

static Fact scaled(Fact a, uint64_t factor) {
    unsigned modulus = MIN(a.modulus * (factor & -factor & UINT32_MAX), VECTOR_BYTES);
    modulus = modulus ? modulus : VECTOR_BYTES;
    return (Fact){ORIGIN_ELSEWHERE, modulus, a.residue * factor % modulus};
}

static Fact find_fact(const Dag *d, const DagValue *v) {
    Lowering *l = lowering_of(d);
    Fact in[MAX_INPUTS] = {0};
    for (unsigned i = 0; i < MAX_INPUTS && v->in[i]; i++)
        in[i] = r600_fact_of(d, v->in[i]);
    if (v->op == OP_SELECT)
        return either(l, in[1], in[2]);
    if (v->op == OP_SET_PHI)
        return either(l, l->facts[v->phi->reg], in[0]);
    if (v->op == OP_ADD && MIN(in[0].origin, in[1].origin) < ORIGIN_TABLE) {
        unsigned modulus = MAX(MIN(in[0].modulus, in[1].modulus), 1);
        return (Fact){MAX(in[0].origin, in[1].origin), modulus,
                      (in[0].residue + in[1].residue) % modulus};
    }
    for (unsigned i = 0; v->op != OP_LOAD && v->op != OP_SETCC && i < MAX_INPUTS; i++)
        if (v->op != OP_STORE || !i)
            lose(l, in[i].origin);
    if (has_constant(v, OP_MUL))
        return scaled(in[0], v->in[1]->number);
    if (has_constant(v, OP_SHL))
        return scaled(in[0], 1 << MIN(v->in[1]->number, VECTOR_BYTES));
    return (Fact){ORIGIN_ELSEWHERE, 1 << __builtin_ctzll(~v->zeros | VECTOR_BYTES), 0};
}

// A value's fact only ever weakens, so this ends.
void r600_find_origins(Dag *d) {
    Lowering *l = lowering_of(d);
    unsigned count = 0;
    bool is_needed = false;
    LIST_EACH (block, d->blocks) {
        for (DagValue *v = (*block)->first; v; v = v->next) {
            v->reg = count++;
            for (unsigned i = 0; i < MAX_INPUTS && v->in[i]; i++)
                is_needed |= v->in[i]->op == OP_FRAME || v->in[i]->op == OP_SYMBOL;
        }
    }
    l->arrays = ARENA_NEW(d->arena, Array, d->slots.count);
    l->facts = is_needed ? ARENA_NEW(d->arena, Fact, count) : NULL;
    for (bool changed = is_needed; changed;) {
        changed = false;
        LIST_EACH (block, d->blocks) {
            for (const DagValue *v = (*block)->first; v; v = v->next) {
                if (v->op == OP_PHI)
                    continue;
                Fact fact = find_fact(d, v),
                     *old = &l->facts[(v->op == OP_SET_PHI ? v->phi : v)->reg];
                changed |= memcmp(old, &fact, sizeof fact) != 0;
                *old = fact;
            }
        }
    }
    for (unsigned i = 1; l->has_loose_slot && i < d->slots.count; i++)
        merge_arrays(l, ORIGIN_SLOT, ORIGIN_SLOT + i);
}
