// What must hold between a source and its result: the same values, the same memory, and the same
// branches and calls.
#include "verify/prove/meaning/machine.h"

static void compare_values(RuleRun *rule_run, const NodeValue *expected, const NodeValue *image) {
    for (; expected && !rule_run_stopped(rule_run);
         expected = expected->second, image = image->second) {
        if (!image) {
            rule_run_violation(rule_run, "value", t_bool(rule_run->terms, true), NULL,
                               "a result is missing");
            return;
        }
        unsigned count = type_lane_count(expected->type);
        Term *malformed = ARENA_NEW(rule_run->arena, Term, count);
        NodeValue *actual =
            (NodeValue *)register_content(rule_run, image, expected->type, malformed);
        Term differs = t_bool(rule_run->terms, false), uneven = differs;
        for (unsigned i = 0; actual && i < count; i++) {
            Lane lane = expected->lanes[i];
            differs =
                t_or(differs, t_and(t_not(lane.poison), t_ne(lane.bits, actual->lanes[i].bits)));
            uneven = t_or(uneven, t_and(t_not(lane.poison), malformed[i]));
        }
        if (rule_run->machine.value) {
            ((NodeValue *)rule_run->machine.value)->second = actual;
        } else {
            rule_run->machine.value = actual;
            rule_run->machine.image = image;
        }
        rule_run_violation(rule_run, "value", differs, NULL, "the results differ");
        if (!t_is_false(uneven))
            rule_run_violation(
                rule_run, "value", uneven,
                count > rule_run->rule_context->target->predicate_bits ? NULL : value_bits(image),
                "the bits of a lane disagree in the predicate");
    }
}

// A load may read what the source reads or writes, and a store write only what it writes.
static void confine(RuleRun *rule_run, const MemoryAccess *memory_access) {
    for (unsigned i = 0; i < memory_access->bytes; i++) {
        Term address = t_offset(memory_access->address, i),
             allowed = t_bool(rule_run->terms, false);
        FOR_EACH (MemoryAccess, own, rule_run->source.memory_accesses) {
            Term covers = access_covers(own, address);
            if (!own->stored && memory_access->stored)
                continue;
            if (spaces_within(own->spaces, memory_access->spaces))
                allowed = t_or(allowed, covers);
            else if (memory_access->defined)
                allowed =
                    t_or(allowed,
                         t_and(covers, rule_run_open(rule_run, memory_access->defined, covers, 1)));
        }
        rule_run_violation(rule_run, "access", t_and(memory_access->when, t_not(allowed)), address,
                           "the code %s a byte that the source does not, at",
                           memory_access->stored ? "writes" : "reads");
    }
}

static void keep_whole(RuleRun *rule_run, const MemoryAccess *atomic) {
    Term kept = t_bool(rule_run->terms, false);
    FOR_EACH (MemoryAccess, memory_access, rule_run->machine.memory_accesses) {
        if (memory_access->bytes == atomic->bytes && !memory_access->stored == !atomic->stored)
            kept = t_or(kept, t_and(access_covers(memory_access, atomic->address),
                                    access_covers(atomic, memory_access->address)));
    }
    rule_run_violation(rule_run, "atomic", t_not(kept), NULL,
                       "an atomic access is not made as one");
}

static unsigned count_accesses(const Side *side, bool of_stores) {
    unsigned count = 0;
    FOR_EACH (MemoryAccess, memory_access, side->memory_accesses) {
        count += !memory_access->is_part && !memory_access->stored == !of_stores;
    }
    return count;
}

// Such an access may not be split, merged, narrowed, repeated or dropped.
static void keep_if_volatile(RuleRun *rule_run, const MemoryAccess *own) {
    bool is_store = own->stored, is_ordered = false;
    Term kept = t_bool(rule_run->terms, count_accesses(&rule_run->source, is_store) ==
                                            count_accesses(&rule_run->machine, is_store));
    for (unsigned i = 0; i < own->bytes; i++) {
        Term covered = t_bool(rule_run->terms, false);
        FOR_EACH (MemoryAccess, memory_access, rule_run->machine.memory_accesses) {
            if (!memory_access->stored != is_store)
                covered = t_or(covered, access_covers(memory_access, t_offset(own->address, i)));
            is_ordered |= memory_access->is_ordered;
        }
        kept = t_and(kept, covered);
    }
    Term changed = t_and(own->when, t_not(own->is_simple ? t_or(kept, own->is_simple) : kept));
    const char *doubt = own->is_atomic ? "what another thread does between the code's accesses"
                                       : "whether an access that the code reshapes is volatile";
    rule_run_doubt(rule_run, changed, doubt);
    rule_run_doubt(rule_run, t_bool(rule_run->terms, own->is_ordered && !is_ordered),
                   "whether the code keeps the ordering of an atomic access");
}

static bool are_the_same(const MemoryAccess *a, const MemoryAccess *b) {
    bool same = a->when == b->when && a->address == b->address && a->bytes == b->bytes &&
                !a->stored == !b->stored && a->is_part == b->is_part && !a->is_atomic &&
                !a->is_ordered && spaces_within(a->spaces, b->spaces);
    for (unsigned i = 0; same && a->stored && i < a->bytes; i++)
        same = lanes_slice(a->stored->lanes, 8 * i, 8).bits ==
               lanes_slice(b->stored->lanes, 8 * i, 8).bits;
    return same;
}

// Comparing the bytes of two scatters would take the square of their number.
static bool makes_the_same_accesses(const RuleRun *rule_run) {
    const GArray *own = rule_run->source.memory_accesses, *made = rule_run->machine.memory_accesses;
    bool same = own->len == made->len;
    for (guint i = 0; same && i < own->len; i++)
        same = are_the_same(&g_array_index(own, MemoryAccess, i),
                            &g_array_index(made, MemoryAccess, i));
    return same;
}

static void compare_memory(RuleRun *rule_run) {
    if (rule_run->vector_bytes && makes_the_same_accesses(rule_run))
        return;
    FOR_EACH (MemoryAccess, memory_access, rule_run->machine.memory_accesses) {
        confine(rule_run, memory_access);
    }
    FOR_EACH (MemoryAccess, memory_access, rule_run->source.memory_accesses) {
        keep_if_volatile(rule_run, memory_access);
        if (memory_access->is_atomic)
            keep_whole(rule_run, memory_access);
        for (unsigned i = 0; memory_access->stored && i < memory_access->bytes; i++) {
            Term address = t_offset(memory_access->address, i);
            Lane expected = side_byte(rule_run, &rule_run->source, address);
            Term actual = side_byte(rule_run, &rule_run->machine, address).bits;
            rule_run_violation(rule_run, "memory",
                               t_and(t_not(expected.poison), t_ne(expected.bits, actual)), address,
                               "memory differs at");
        }
    }
}

static Term events_differ(const SideEffect *a, const SideEffect *b) {
    Term differs = t_bool(t_owner(a->when), a->operand_count != b->operand_count);
    for (unsigned i = 0; i < MIN(a->operand_count, b->operand_count); i++) {
        unsigned width = MAX(t_width(a->operands[i]), t_width(b->operands[i]));
        differs = t_or(differs, t_ne(t_zext(a->operands[i], width), t_zext(b->operands[i], width)));
    }
    return t_or(t_ne(a->when, b->when), t_and(a->when, differs));
}

static void compare_events(RuleRun *rule_run) {
    const GArray *own = rule_run->source.events, *made = rule_run->machine.events;
    for (guint i = 0; i < MAX(own->len, made->len); i++) {
        const SideEffect *a = i < own->len ? &g_array_index(own, SideEffect, i) : NULL;
        const SideEffect *b = i < made->len ? &g_array_index(made, SideEffect, i) : NULL;
        if (a && b && g_str_equal(a->name, b->name)) {
            rule_run_violation(rule_run, "effect", events_differ(a, b), NULL, "the %s differs",
                               a->name);
            continue;
        }
        const SideEffect *both[] = {a, b};
        for (size_t j = 0; j < G_N_ELEMENTS(both); j++) {
            if (!both[j])
                continue;
            const char *text = arena_printf(rule_run->arena, "the effect of %s", both[j]->name);
            Term matters = both[j]->is_understood ? both[j]->when
                                                  : rule_run_unread(rule_run, text, NULL, NULL, 1);
            rule_run_violation(rule_run, "effect", matters, NULL, "only the %s has a %s",
                               j ? "code" : "source", both[j]->name);
        }
    }
}

// An immediate that is out of an intrinsic's range is its caller's fault, but only if the code
// cannot be encoded either. Otherwise nothing would tell the caller of a wrong result.
static void excuse_misfits(RuleRun *rule_run) {
    Term excused = t_bool(rule_run->terms, false);
    FOR_EACH (RuleViolation, violation, rule_run->violations)
        if (g_str_equal(violation->clause, "immediate"))
            excused = t_or(excused, t_and(rule_run->misfit, violation->when));
    rule_run->matches = t_and(rule_run->matches, t_not(excused));
    if (!t_is_false(excused))
        rule_run_assume(rule_run, "an intrinsic's immediates fit the fields of its instruction");
}

void rule_run_run(RuleRun *rule_run, const GArray *conditions) {
    const Variant *variant = rule_run->variant;
    PatternRun source = pattern_run_of(rule_run, variant->source, NULL);
    rule_run->conditions = conditions;
    if (rule_run->rule_context->target->fix_vector_length)
        rule_run->rule_context->target->fix_vector_length(&source);
    conditions_apply(&source, conditions);
    rule_run->source.value = pattern_run(&source, variant->source);
    const PatternNode *result = variant->result;
    const NodeValue *image = result_run(&source, result);
    if (rule_run_stopped(rule_run))
        return;
    if (result->kind == NODE_VALUE && g_strcmp0(result->name, variant->source->name) == 0) {
        rule_run_refuse(rule_run, "a result that holds its own source");
        return;
    }
    if (image && (image->form == FORM_IMMEDIATE || image->form == FORM_SMALL_DATA) &&
        !node_is_constant(variant->source))
        rule_run_refuse(rule_run, "a result that is an immediate");
    excuse_misfits(rule_run);
    compare_values(rule_run, rule_run->source.value, image);
    compare_memory(rule_run);
    compare_events(rule_run);
}
