// Type legalisation. A value of an illegal type becomes limbs: one legal integer that is wider, or
// several of the widest. The bits above the value in its top limb mean nothing.
#include "backend/native/dag/build.h"
#include "backend/native/target.h"

typedef struct Limbs {
    DagValue **at;
    unsigned count;
} Limbs;

static Mode limb_mode(const Dag *d, Mode mode) {
    return dag_is_legal(d, mode) ? mode : dag_word_for(d, mode_bits(mode));
}

static unsigned limb_count(const Dag *d, Mode mode) {
    return dag_is_legal(d, mode) ? 1 : (mode_bits(mode) - 1) / limb_mode(d, mode) + 1;
}

static Limbs new_limbs(Dag *d, unsigned count) {
    return (Limbs){ARENA_NEW(d->arena, DagValue *, count), count};
}

static Limbs limbs_of(Dag *d, DagValue *v) {
    unsigned count = limb_count(d, v->mode);
    if (v->limbs)
        return (Limbs){v->limbs, count};
    Limbs limbs = new_limbs(d, count);
    Mode mode = limb_mode(d, v->mode);
    for (unsigned i = 0; i < count; i++)
        limbs.at[i] = v->op == OP_PHI  ? dag_new_phi(d, mode)
                      : is_constant(v) ? constant(d, mode, v->number >> MIN(i * mode, 63))
                                       : dag_build(d, value_outline(v));
    v->limbs = limbs.at;
    return limbs;
}

// The limbs of `v`, with the bits above it settled.
static Limbs extended(Dag *d, DagValue *v, DagOp extension) {
    Limbs limbs = limbs_of(d, v);
    DagValue *top = limbs.at[limbs.count - 1];
    unsigned bits = v->mode % top->mode;
    if (!bits || extension == OP_ANY_EXTEND)
        return limbs;
    limbs.at = arena_copy(d->arena, limbs.at, limbs.count * sizeof(DagValue *));
    limbs.at[limbs.count - 1] =
        extension == OP_ZERO_EXTEND
            ? with_number(d, OP_AND, top, low_bits(bits))
            : dag_build(d, (DagValue){OP_SIGN_INREG, top->mode, {top}, .number = bits});
    return limbs;
}

static DagValue *filling(Dag *d, DagValue *top, bool is_signed) {
    return is_signed ? shifted(d, OP_SRA, top, top->mode - 1) : constant(d, top->mode, 0);
}

static void resize(Dag *d, const DagValue *v, Limbs out) {
    DagOp extension = v->op == OP_TRUNCATE ? OP_ANY_EXTEND : v->op;
    Limbs in = extended(d, v->in[0], extension);
    for (unsigned i = 0; i < out.count; i++)
        out.at[i] = i < in.count ? resized(d, extension, limb_mode(d, v->mode), in.at[i])
                                 : filling(d, out.at[in.count - 1], v->op == OP_SIGN_EXTEND);
}

// Adds `b` into `sum`, or takes it away, from limb `first` up. A limb of `b` may be NULL.
static void accumulate(Dag *d, DagOp op, Limbs sum, DagValue *const *b, unsigned first) {
    DagValue *carry = NULL;
    for (unsigned i = first; i < sum.count; i++) {
        DagValue *steps[] = {b[i],
                             carry ? convert(d, OP_ZERO_EXTEND, sum.at[i]->mode, carry) : NULL};
        carry = NULL;
        for (unsigned k = 0; k < G_N_ELEMENTS(steps) && steps[k]; k++) {
            DagValue *old = sum.at[i], *next = sum.at[i] = binary(d, op, old, steps[k]);
            if (i + 1 == sum.count)
                continue;
            DagValue *wraps = op == OP_ADD ? compared(d, UNSIGNED | LESS, next, old)
                                           : compared(d, UNSIGNED | LESS, old, steps[k]);
            carry = carry ? binary(d, OP_OR, carry, wraps) : wraps;
        }
    }
}

static void multiply(Dag *d, Limbs a, Limbs b, Limbs out) {
    Limbs row = new_limbs(d, out.count);
    for (unsigned i = 0; i < out.count; i++)
        out.at[i] = constant(d, a.at[0]->mode, 0);
    for (unsigned j = 0; j < out.count; j++) {
        for (unsigned high = 0; high < 2 && !is_number(b.at[j], 0); high++) {
            for (unsigned i = j + high; i < out.count; i++) {
                DagValue *factor = a.at[i - j - high];
                row.at[i] = is_number(factor, 0)
                                ? factor
                                : binary(d, high ? OP_MULHU : OP_MUL, factor, b.at[j]);
            }
            accumulate(d, OP_ADD, out, row.at, j + high);
        }
    }
}

// Limb `index` counted from the end that bits move towards, or `fill` past the other end.
static DagValue *limb_from(Limbs limbs, unsigned index, bool is_left, DagValue *fill) {
    return index >= limbs.count ? fill : limbs.at[is_left ? limbs.count - 1 - index : index];
}

// First by whole limbs, one bit of the amount at a time, and then by what is left.
static void shift(Dag *d, const DagValue *v, Limbs out) {
    bool is_left = v->op == OP_SHL;
    Limbs in = extended(d, v->in[0],
                        is_left           ? OP_ANY_EXTEND
                        : v->op == OP_SRA ? OP_SIGN_EXTEND
                                          : OP_ZERO_EXTEND);
    DagValue *amount = limbs_of(d, v->in[1]).at[0], *top = in.at[in.count - 1];
    if (out.count == 1) {
        out.at[0] = binary(d, v->op, top, amount);
        return;
    }
    DagValue *fill = filling(d, top, v->op == OP_SRA);
    for (unsigned step = 1; step < in.count; step *= 2) {
        DagValue *moves =
            compared_to(d, UNEQUAL, with_number(d, OP_AND, amount, step * top->mode), 0);
        Limbs moved = new_limbs(d, in.count);
        for (unsigned i = 0; i < in.count; i++)
            moved.at[is_left ? in.count - 1 - i : i] = chosen(
                d, moves, limb_from(in, i + step, is_left, fill), limb_from(in, i, is_left, fill));
        in = moved;
    }
    amount = with_number(d, OP_AND, amount, top->mode - 1);
    for (unsigned i = 0; i < in.count; i++) {
        DagValue *own = limb_from(in, i, is_left, fill),
                 *next = limb_from(in, i + 1, is_left, fill);
        DagValue funnel = {is_left ? OP_FSHL : OP_FSHR, top->mode,
                           .in = {is_left ? own : next, is_left ? next : own, amount}};
        out.at[is_left ? in.count - 1 - i : i] =
            i + 1 == in.count ? binary(d, v->op, own, amount) : dag_build(d, funnel);
    }
}

static DagValue *compare(Dag *d, const DagValue *v) {
    Relation relation = v->number, order = relation & ORDERED;
    bool is_equality = order == EQUAL || order == UNEQUAL;
    DagOp extension = is_equality || relation & UNSIGNED ? OP_ZERO_EXTEND : OP_SIGN_EXTEND;
    Limbs a = extended(d, v->in[0], extension), b = extended(d, v->in[1], extension);
    DagValue *result = NULL;
    for (unsigned i = 0; i < a.count; i++) {
        bool is_low = i + 1 < a.count && !is_equality;
        DagValue *here = compared(d, relation | (is_low ? UNSIGNED : 0), a.at[i], b.at[i]);
        result = !result       ? here
                 : is_equality ? binary(d, order == EQUAL ? OP_AND : OP_OR, result, here)
                               : chosen(d, compared(d, EQUAL, a.at[i], b.at[i]), result, here);
    }
    return result;
}

static void split(Dag *d, const DagValue *v, Limbs out) {
    if (!v->in[1] && v->op != OP_BITCAST) {
        resize(d, v, out);
        return;
    }
    Limbs a = limbs_of(d, v->in[0]);
    if (!v->in[1]) {
        memcpy(out.at, a.at, out.count * sizeof(DagValue *));
        return;
    }
    Limbs b = limbs_of(d, v->in[1]);
    switch (v->op) {
    case OP_ADD ... OP_SUB:
        memcpy(out.at, a.at, out.count * sizeof(DagValue *));
        accumulate(d, v->op, out, b.at, 0);
        break;
    case OP_MUL:
        multiply(d, a, b, out);
        break;
    case OP_SHL ... OP_SRA:
        shift(d, v, out);
        break;
    case OP_SETCC:
        out.at[0] = compare(d, v);
        break;
    default:
        for (unsigned i = 0; i < out.count; i++)
            out.at[i] = v->in[2] ? chosen(d, a.at[0], b.at[i], limbs_of(d, v->in[2]).at[i])
                                 : binary(d, v->op, a.at[i], b.at[i]);
    }
}

static DagValue *extracted(Dag *d, const DagValue *lane) {
    DagValue *words = bitcast(d, long_mode(d, I32), limbs_of(d, lane->in[0]).at[0]);
    DagValue *word = dag_build(
        d, (DagValue){OP_EXTRACT_WORD, I32, .in = {words, constant(d, I32, lane->number & -4)}});
    return bit_field(d, word, 8 * (lane->number % 4), limb_mode(d, lane->mode));
}

static void legalize(Dag *d, DagValue *v) {
    if (v->op == OP_PHI || v->op == OP_SET_PHI) {
        Limbs phis = limbs_of(d, v->op == OP_PHI ? v : v->phi);
        for (unsigned i = 0; i < phis.count; i++) {
            if (v->op == OP_PHI)
                dag_append(d, phis.at[i]);
            else
                dag_set_phi(d, phis.at[i], limbs_of(d, v->in[0]).at[i]);
        }
        return;
    }
    Limbs out = new_limbs(d, limb_count(d, v->mode));
    v->limbs = out.at;
    if (v->op == OP_LANE) {
        out.at[0] = extracted(d, v);
        return;
    }
    if (v->in[0] && (!dag_is_legal(d, v->mode) || !dag_is_legal(d, v->in[0]->mode))) {
        split(d, v, out);
        return;
    }
    DagValue same = value_outline(v);
    for (unsigned i = 0; i < MAX_INPUTS && v->in[i]; i++)
        same.in[i] = limbs_of(d, v->in[i]).at[0];
    if (v->op == OP_GET) {
        same.zeros = v->zeros;
        same.signs = v->signs;
    }
    const NativeTarget *target = d->c->target;
    out.at[0] = target->rebuild && op_is(v->op, IS_ORDERED) ? target->rebuild(d, v, same)
                                                            : dag_build(d, same);
}

void legalize_types(Dag *d) {
    dag_forget(d);
    d->has_legal_types = true;
    LIST_EACH (block, d->blocks) {
        DagValue *old = (*block)->first;
        d->current = *block;
        d->current->first = d->current->last = NULL;
        for (; old; old = old->next)
            legalize(d, old);
    }
}
