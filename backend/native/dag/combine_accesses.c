// The combines that need use counts: they fold conversions and address steps into accesses.
#include "backend/native/dag/build.h"
#include "backend/native/select/selector.h"

static bool try_replace(Dag *d, DagValue *v, DagValue wanted) {
    if (!selector_covers(d->c->selector, &wanted))
        return false;
    v->mode = wanted.mode;
    v->memory = wanted.memory;
    memcpy(v->in, wanted.in, sizeof v->in);
    return true;
}

// A bitcast to its own type costs nothing.
static void become_copy(DagValue *v, DagValue *of) {
    v->op = OP_BITCAST;
    v->in[0] = of;
    v->in[1] = NULL;
}

// An addressing mode is worth more than a conversion.
static bool is_plain_address(const DagValue *v) {
    return !op_is(v->op, IS_LEAF) && (v->op != OP_ADD || v->in[0]->op == OP_PHI);
}

static void widen_load(Dag *d, DagValue *v, LoadExtension extension) {
    DagValue *load = v->in[0];
    if (load->op != OP_LOAD || load->uses != 1 || !is_plain_address(load->in[0]))
        return;
    DagValue wider = value_outline(load);
    wider.mode = v->mode;
    if (wider.memory.extension == EXTEND_NONE)
        wider.memory.extension = extension;
    bool agrees = wider.memory.extension == extension || wider.memory.extension == EXTEND_ZERO;
    if (agrees && try_replace(d, load, wider))
        become_copy(v, load);
}

static void narrow_store(Dag *d, DagValue *store) {
    DagValue *v = store->in[0], narrower = value_outline(store);
    if (v->op != OP_TRUNCATE &&
        (v->op != OP_FP_ROUND || v->uses != 1 || v->mode != store->memory.mode))
        return;
    narrower.in[0] = v->in[0];
    if (is_plain_address(store->in[1]))
        try_replace(d, store, narrower);
}

static bool is_loop_step(const DagValue *v) {
    return has_constant(v, OP_ADD) && v->in[0]->op == OP_PHI;
}

// Makes the latest store through `address` compute `next` too. Gives that store, or NULL.
static DagValue *index_store(Dag *d, const DagValue *address, const DagValue *next,
                             const Block *block) {
    DagValue *store = address->last_store;
    if (!store || store->mode || store->block != block)
        return NULL;
    DagValue indexed = value_outline(store);
    indexed.mode = POINTER;
    indexed.in[1] = next->in[0];
    indexed.in[2] = next->in[1];
    indexed.memory.indexing = address == next ? INDEX_PRE_INC : INDEX_POST_INC;
    return try_replace(d, store, indexed) ? store : NULL;
}

static void combine(Dag *d, DagValue *v) {
    DagValue *a = v->in[0], *store;
    if (v->op == OP_ZERO_EXTEND || v->op == OP_SIGN_EXTEND) {
        widen_load(d, v, v->op == OP_ZERO_EXTEND ? EXTEND_ZERO : EXTEND_SIGN);
    } else if (v->op == OP_FP_EXTEND) {
        widen_load(d, v, EXTEND_ANY);
    } else if (v->op == OP_STORE) {
        narrow_store(d, v);
        v->in[1]->last_store = v;
    } else if (is_loop_step(v) && (store = index_store(d, a, v, v->block))) {
        become_copy(v, store);
    } else if (v->op == OP_SET_PHI && is_loop_step(a) && a->uses == 2 &&
               (store = index_store(d, a, a, v->block))) {
        v->in[0] = store;
    }
}

void combine_accesses(Dag *d) {
    LIST_EACH (block, d->blocks)
        for (DagValue *v = (*block)->first; v; v = v->next)
            combine(d, v);
}
