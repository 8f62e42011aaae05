#include "verify/hexagon/hvx/networks.h"

#include "verify/hexagon/isa/shape.h"

static const Vector *pair(const NetworkCall *call) {
    return vector_pair(call->arena, call->vectors[0], call->vectors[1]);
}

static const Vector *low_half(const NetworkCall *call) {
    return vector_half(call->arena, call->vectors[0], false);
}

static const Vector *high_half(const NetworkCall *call) {
    return vector_half(call->arena, call->vectors[0], true);
}

// The byte that goes to `at` in the stage for `distance`, of `count` bytes in all.
typedef unsigned (*Source)(unsigned at, unsigned distance, unsigned count);

static unsigned further_up(unsigned at, unsigned distance, unsigned count) {
    return (at + distance) % count;
}

static unsigned across(unsigned at, unsigned distance, G_GNUC_UNUSED unsigned count) {
    return at ^ distance;
}

// Transposes the 2 by 2 blocks that the two halves make.
static unsigned transposed(unsigned at, unsigned distance, unsigned count) {
    return !(at & distance) == !(at & count / 2) ? at : at ^ (distance | count / 2);
}

// There is a stage for each power of two below `limit`. That bit of the control switches it on: of
// the scalar for all bytes, or of each byte of the second vector for its own.
static const Vector *run_stages(const NetworkCall *call, Source source, unsigned limit,
                                bool descending) {
    const Vector *now = call->vectors[0], *controls = call->vectors[1];
    unsigned stages = g_bit_storage(limit) - 1;
    for (unsigned stage = 0; stage < stages; stage++) {
        unsigned bit = descending ? stages - 1 - stage : stage;
        Term conditions[2 * MAX_VECTOR_BYTES];
        Term shared = controls ? NULL : t_slice(call->control, bit, 1);
        if (shared && t_is_false(shared))
            continue;
        Vector *moved = vector_new(call->arena, now->count, now->cell_width);
        for (unsigned at = 0; at < now->count; at++) {
            moved->cells[at] = now->cells[source(at, 1U << bit, now->count)];
            conditions[at] =
                controls ? t_slice(controls->cells[at].whole, controls->cells[at].low + bit, 1)
                         : shared;
        }
        now = vector_blend(call->arena, conditions, moved, now);
    }
    return now;
}

static const Vector *rotate(const NetworkCall *call) {
    return run_stages(call, further_up, call->vectors[0]->count, true);
}

// The vector that starts as many bytes into the pair as the control's low bits say.
static const Vector *align(const NetworkCall *call) {
    const Vector *both = call->vectors[0];
    const Vector *known =
        call->bus->align ? call->bus->align(call->bus, call->arena, both, call->control) : NULL;
    if (known)
        return known;
    NetworkCall within = *call;
    within.control = t_and(call->control, t_like(call->control, both->count / 2 - 1));
    return vector_half(call->arena, rotate(&within), false);
}

static const Vector *delta(const NetworkCall *call) {
    return run_stages(call, across, call->vectors[0]->count, true);
}

static const Vector *reverse_delta(const NetworkCall *call) {
    return run_stages(call, across, call->vectors[0]->count, false);
}

static const Vector *shuffle(const NetworkCall *call) {
    return run_stages(call, transposed, call->vectors[0]->count / 2, false);
}

static const Vector *deal(const NetworkCall *call) {
    return run_stages(call, transposed, call->vectors[0]->count / 2, true);
}

// Byte i counts the predicate's set bits up to and including bit i.
static const Vector *running_count(const NetworkCall *call) {
    const Vector *predicate = call->vectors[0];
    Vector *counts = vector_new(call->arena, predicate->count, 8);
    Term total = NULL;
    for (unsigned i = 0; i < predicate->count; i++) {
        Term bit = t_zext(vector_lane(predicate, i, 1), 8);
        vector_set_lane(counts, i, total = total ? t_add(total, bit) : bit);
    }
    return counts;
}

static const Network networks[] = {
    {"pair", 2, pair, SLOT_VECTOR_PAIR},
    {"lo", 1, low_half, SLOT_VECTOR},
    {"hi", 1, high_half, SLOT_VECTOR},
    {"rotate", 2, rotate, 0},
    {"align", 2, align, SLOT_VECTOR},
    {"delta", 2, delta, 0},
    {"rdelta", 2, reverse_delta, 0},
    {"shuff", 2, shuffle, 0},
    {"deal", 2, deal, 0},
    {"running_count", 1, running_count, SLOT_VECTOR},
};

const Network *network_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(networks); i++)
        if (g_str_equal(networks[i].name, name))
            return &networks[i];
    return NULL;
}
