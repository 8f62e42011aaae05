// Drops the values that no effect depends on, and counts the uses of the rest.
#include "backend/native/dag/dag.h"

typedef LIST(DagValue *) Pending;

static bool has_effect(const DagValue *v) {
    return op_is(v->op, HAS_EFFECT) || (v->op == OP_LOAD && v->memory.is_volatile);
}

static void count_use(Dag *d, Pending *pending, DagValue *v) {
    if (!v->uses++ && !has_effect(v))
        LIST_ADD(d->arena, *pending, v);
}

static void count_uses_from(Dag *d, Pending *pending, DagValue *root) {
    LIST_ADD(d->arena, *pending, root);
    while (pending->count) {
        DagValue *v = pending->items[--pending->count];
        for (unsigned i = 0; i < MAX_INPUTS && v->in[i]; i++)
            count_use(d, pending, v->in[i]);
        for (DagValue *set = v->op == OP_PHI ? v->next_set : NULL; set; set = set->next_set)
            count_use(d, pending, set);
    }
}

void remove_dead_values(Dag *d) {
    Pending pending = {0};
    LIST_EACH (block, d->blocks)
        for (DagValue *v = (*block)->first; v; v = v->next)
            v->uses = 0;
    LIST_EACH (block, d->blocks)
        for (DagValue *v = (*block)->first; v; v = v->next)
            if (has_effect(v))
                count_uses_from(d, &pending, v);
    unsigned epoch = 0;
    LIST_EACH (block, d->blocks) {
        DagValue **link = &(*block)->first;
        (*block)->last = NULL;
        for (DagValue *v = *link; v; v = v->next) {
            if (!v->uses && !has_effect(v))
                continue;
            v->epoch = epoch;
            epoch += has_effect(v);
            *link = (*block)->last = v;
            link = &v->next;
        }
        *link = NULL;
    }
}
