// Builds values. Each is folded, then legalised, then shared with an equal one in its block.
#include "backend/native/dag/build.h"
#include "backend/native/select/selector.h"
#include "backend/native/target.h"

#define DAG_ROW(name, node, traits) {node, traits},
const OpInfo OP_INFO[OP_COUNT] = {DAG_OPERATIONS(DAG_ROW)};

enum { FIRST_TABLE_SIZE = 256, MAX_NESTING = 400 };

Block *dag_new_block(Dag *d) {
    Block *block = ARENA_NEW(d->arena, Block, 1);
    if (d->current) {
        block->depth = d->current->depth;
        block->outside = d->current->outside;
    }
    return block;
}

void dag_enter(Dag *d, Block *block) {
    block->index = d->blocks.count;
    LIST_ADD(d->arena, d->blocks, block);
    d->current = block;
}

void dag_link(Dag *d, Block *to) {
    unsigned count = to->predecessors.count;
    if (count && to->predecessors.items[count - 1] == d->current)
        return;
    LIST_ADD(d->arena, d->current->successors, to);
    LIST_ADD(d->arena, to->predecessors, d->current);
}

DagValue *dag_slot(Dag *d, FrameSlot slot) {
    LIST_ADD(d->arena, d->slots, slot);
    return dag_build(d, (DagValue){OP_FRAME, POINTER, .number = d->slots.count - 1});
}

DagValue *dag_append(Dag *d, DagValue *value) {
    Block *block = value->block = d->current;
    *(block->last ? &block->last->next : &block->first) = value;
    return block->last = value;
}

DagValue *dag_new_phi(Dag *d, Mode mode) {
    return arena_copy(d->arena, &(DagValue){OP_PHI, mode, .signs = 1}, sizeof(DagValue));
}

void dag_set_phi(Dag *d, DagValue *phi, DagValue *value) {
    DagValue set = {OP_SET_PHI, .in = {value}, .phi = phi, .next_set = phi->next_set};
    phi->next_set = dag_append(d, arena_copy(d->arena, &set, sizeof set));
}

static DagValue **bucket_of(const Dag *d, const DagValue *v) {
    static const uint64_t GOLDEN = 0x9e3779b97f4a7c15;
    uint64_t hash = (uint64_t)v->op << 32 ^ v->mode ^ (uintptr_t)v->symbol ^ (uintptr_t)v->block;
    for (unsigned i = 0; i < MAX_INPUTS; i++)
        hash = hash * GOLDEN + (uintptr_t)v->in[i];
    hash = (hash * GOLDEN + v->number) * GOLDEN;
    return &d->table[hash >> 32 & (d->table_size - 1)];
}

static void remember(Dag *d, DagValue *v) {
    DagValue **bucket = bucket_of(d, v);
    v->same_hash = *bucket;
    *bucket = v;
}

static void grow_table(Dag *d) {
    DagValue **old = d->table;
    unsigned old_size = d->table_size;
    d->table_size = MAX(4 * old_size, FIRST_TABLE_SIZE);
    d->table = ARENA_NEW(d->arena, DagValue *, d->table_size);
    for (unsigned i = 0; i < old_size; i++) {
        for (DagValue *v = old[i], *next; v; v = next) {
            next = v->same_hash;
            remember(d, v);
        }
    }
}

void dag_forget(Dag *d) {
    d->table_size = d->table_count = 0;
}

static DagValue *find_equal(Dag *d, const DagValue *v) {
    if (d->table_count == d->table_size)
        grow_table(d);
    for (DagValue *old = *bucket_of(d, v); old; old = old->same_hash)
        if (old->op == v->op && old->mode == v->mode && old->number == v->number &&
            old->symbol == v->symbol && old->block == v->block &&
            memcmp(old->in, v->in, sizeof v->in) == 0)
            return old;
    return NULL;
}

bool dag_is_legal(const Dag *d, Mode mode) {
    return !mode || selector_class_of(d->c->selector, mode);
}

Mode dag_word_for(const Dag *d, unsigned bits) {
    return bits > I32 && dag_is_legal(d, I64) ? I64 : I32;
}

static const char *mode_name(Dag *d, Mode mode) {
    const char *lanes = mode_lanes(mode) ? arena_printf(d->arena, "v%u", mode_lanes(mode)) : "";
    return arena_printf(d->arena, "%s%c%u", lanes, mode_is_float(mode) ? 'f' : 'i',
                        mode_bits(mode));
}

const char *dag_describe(Dag *d, const DagValue *v) {
    Mode mode = v->mode || !v->in[0] ? v->mode : v->in[0]->mode;
    return arena_printf(d->arena, "%s%s%s", OP_INFO[v->op].node, mode ? " " : "",
                        mode ? mode_name(d, mode) : "");
}

DagValue *dag_call_routine(Dag *d, const char *name, const DagValue *v) {
    return d->c->target->call_routine(d, name, v);
}

static bool is_on_floats(const DagValue *v) {
    return v->op != OP_SELECT && v->op != OP_BITCAST &&
           (mode_is_float(v->mode) || mode_is_float(v->in[0]->mode));
}

static bool can_stay(Dag *d, DagValue *v) {
    if (op_is(v->op, IS_LEAF) || op_is(v->op, IS_ORDERED) || v->op == OP_MACHINE ||
        v->op == OP_BITCAST || v->op == OP_LANE)
        return true;
    if (dag_is_legal(d, v->mode) && dag_is_legal(d, v->in[0]->mode))
        return selector_covers(d->c->selector, v) ||
               (v->op == OP_ANY_EXTEND && !d->has_legal_types);
    return op_is(v->op, AT_ANY_WIDTH) && !is_on_floats(v);
}

static DagValue *expand(Dag *d, const DagValue *v) {
    DagValue *result = is_on_floats(v) ? dag_expand_float(d, v) : dag_expand_integer(d, v);
    if (!result)
        compilation_crash(d->c, "no rule selects %s", dag_describe(d, v));
    return result;
}

static DagValue *simplify(Dag *d, DagValue *v) {
    if (++d->nesting > MAX_NESTING)
        compilation_crash(d->c, "no rule selects what %s expands to", dag_describe(d, v));
    DagValue *result = dag_fold(d, v);
    if (!result && !can_stay(d, v))
        result = expand(d, v);
    d->nesting--;
    return result;
}

DagValue *dag_build(Dag *d, DagValue wanted) {
    bool is_leaf = op_is(wanted.op, IS_LEAF), is_shared = !op_is(wanted.op, IS_ORDERED);
    wanted.block = is_leaf ? NULL : d->current;
    DagValue *v =
        is_shared && wanted.in[0] && wanted.op != OP_MACHINE ? simplify(d, &wanted) : NULL;
    if (v || (is_shared && (v = find_equal(d, &wanted))))
        return v;
    dag_find_known_bits(&wanted);
    if (!is_leaf && is_shared && mode_is_integer(wanted.mode) && wanted.mode <= I64 &&
        wanted.zeros == low_bits(wanted.mode))
        return constant(d, wanted.mode, 0);
    v = arena_copy(d->arena, &wanted, sizeof wanted);
    if (is_shared) {
        remember(d, v);
        d->table_count++;
    }
    return is_leaf ? v : dag_append(d, v);
}
