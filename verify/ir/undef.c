// Undef: any value, and another at each use.
//
// Tests take it for poison, which allows more and needs no solver. A first proof gives all uses one
// value, which allows less. Only where the two disagree does each use get a choice of its own.
#include "verify/ir/run.h"

// Each use copies the terms that the value is made of, so a chain of them can double at each step.
enum { MAX_RENEWED_TERMS = 100 * 1000 };

// Those that give their operands' bits unmixed, or that call lane_mixed themselves.
static const Handler MOVERS[] = {
    run_load,           run_call,          run_arithmetic,        run_select,
    run_bitcast,        run_pointer_cast,  run_extract_element,   run_insert_element,
    run_shuffle,        run_extract_value, run_insert_value,      run_vector_reverse,
    run_vector_extract, run_vector_insert, run_vector_interleave, run_vector_deinterleave,
};

// Returns whether the choice is left open. A run on concrete inputs first takes zero for it.
static bool note_choice(Run *run) {
    const Setting *setting = run->setting;
    run->behaviour->chooser.choices += setting->refuting;
    return !setting->refuting || setting->open_choices;
}

bool undef_is_poison(const Run *run) {
    return run->setting->refuting && !run->setting->has_exact_undef;
}

Lane undef_lane(Run *run, unsigned width) {
    if (undef_is_poison(run))
        return poison_lane(run, width);
    return lane_of(note_choice(run) ? t_choice(run->terms, width, CHOICE_UNDEF)
                                    : t_const(run->terms, width, 0));
}

Term undef_memory(Run *run) {
    return !undef_is_poison(run) && note_choice(run) ? t_memory_undef(run->terms)
                                                     : t_memory_filled(t_const(run->terms, 8, 0));
}

static bool has_undef(Lane lane) {
    return t_has_undef(lane.bits) || t_has_undef(lane.poison);
}

static Lane replace(Lane lane, Term (*with)(Term, GHashTable *), GHashTable *done) {
    return (Lane){with(lane.bits, done), with(lane.poison, done), with(lane.origin, done)};
}

static bool may_renew(Run *run) {
    if (run->renewed_terms > MAX_RENEWED_TERMS)
        run->behaviour->inexact = "undef has too many uses to follow";
    return run->renewed_terms <= MAX_RENEWED_TERMS;
}

Value value_used(Run *run, Value value) {
    bool any = false;
    for (unsigned i = 0; value.lanes && i < value.shape->count; i++)
        any |= has_undef(value.lanes[i]);
    run->behaviour->uses_undef |= any;
    if (!any || !run->setting->open_choices || !may_renew(run))
        return value;
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Value renewed = value_new(run->terms, value.shape);
    for (unsigned i = 0; i < value.shape->count; i++)
        renewed.lanes[i] = replace(value.lanes[i], t_renew_undef, done);
    run->renewed_terms += g_hash_table_size(done);
    return renewed;
}

Lane lane_mixed(Run *run, Lane lane) {
    if (!has_undef(lane))
        return lane;
    if (!run->mixed)
        run->mixed = arena_table(run->arena, NULL, NULL);
    return replace(lane, t_mix_undef, run->mixed);
}

Value value_computed(Run *run, const Node *node, Value value) {
    for (size_t i = 0; i < G_N_ELEMENTS(MOVERS); i++)
        if (node->handler == MOVERS[i])
            return value;
    const Dialect *dialect = run->program->dialect;
    if (dialect->mixes_own_lanes && dialect->mixes_own_lanes(node))
        return value;
    Value mixed = value_new(run->terms, value.shape);
    for (unsigned i = 0; i < value.shape->count; i++)
        mixed.lanes[i] = lane_mixed(run, value.lanes[i]);
    return mixed;
}

Lane lane_frozen(Run *run, Lane lane) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    lane = replace(lane, t_freeze_undef, done);
    Lane frozen = lane_of(choose(&run->behaviour->chooser, lane.poison, lane.bits));
    frozen.origin = lane.origin;
    return frozen;
}

Term is_indefinite(Run *run, Lane lane) {
    Term indefinite = t_or(lane.poison, t_not(t_is_zero(t_undef_bits(lane.bits))));
    if (!t_has_undef(lane.bits) || t_is_true(indefinite) || !may_renew(run))
        return indefinite;
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Term other = t_renew_undef(lane.bits, done);
    run->renewed_terms += g_hash_table_size(done);
    return t_or(indefinite, t_ne(lane.bits, other));
}
