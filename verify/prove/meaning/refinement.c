// What must hold between a source and its result: the same values, the same memory, and the same
// branches and calls.
#include "verify/prove/meaning/machine.h"

static void compare_values(Scene *scene, const Value *expected, const Value *image) {
    for (; expected && !scene_stopped(scene); expected = expected->second, image = image->second) {
        if (!image) {
            scene_fault(scene, "value", t_bool(scene->terms, true), NULL, "a result is missing");
            return;
        }
        unsigned count = type_lane_count(expected->type);
        Term *malformed = ARENA_NEW(scene->arena, Term, count);
        Value *actual = (Value *)register_content(scene, image, expected->type, malformed);
        Term differs = t_bool(scene->terms, false), uneven = differs;
        for (unsigned i = 0; actual && i < count; i++) {
            Lane lane = expected->lanes[i];
            differs =
                t_or(differs, t_and(t_not(lane.poison), t_ne(lane.bits, actual->lanes[i].bits)));
            uneven = t_or(uneven, t_and(t_not(lane.poison), malformed[i]));
        }
        if (!scene->machine.value)
            scene->machine.value = actual;
        else
            ((Value *)scene->machine.value)->second = actual;
        scene_fault(scene, "value", differs, NULL, "the results differ");
        if (!t_is_false(uneven))
            scene_fault(scene, "value", uneven, value_bits(image),
                        "the bits of a lane disagree in the predicate");
    }
}

// A load may read what the source reads or writes, and a store write only what it writes.
static void confine(Scene *scene, const Touch *touch) {
    for (unsigned i = 0; i < touch->bytes; i++) {
        Term address = t_offset(touch->address, i), allowed = t_bool(scene->terms, false);
        FOR_EACH (Touch, own, scene->source.touches) {
            Term covers = touch_covers(own, address);
            if (!own->stored && touch->stored)
                continue;
            if (spaces_within(own->spaces, touch->spaces))
                allowed = t_or(allowed, covers);
            else if (touch->defined)
                allowed =
                    t_or(allowed, t_and(covers, scene_open(scene, touch->defined, covers, 1)));
        }
        scene_fault(scene, "access", t_and(touch->when, t_not(allowed)), address,
                    "the code %s a byte that the source does not, at",
                    touch->stored ? "writes" : "reads");
    }
}

static void keep_whole(Scene *scene, const Touch *atomic) {
    Term kept = t_bool(scene->terms, false);
    FOR_EACH (Touch, touch, scene->machine.touches) {
        if (touch->bytes == atomic->bytes && !touch->stored == !atomic->stored)
            kept = t_or(kept, t_and(touch_covers(touch, atomic->address),
                                    touch_covers(atomic, touch->address)));
    }
    scene_fault(scene, "atomic", t_not(kept), NULL, "an atomic access is not made as one");
}

static unsigned count_accesses(const Side *side, bool of_stores) {
    unsigned count = 0;
    FOR_EACH (Touch, touch, side->touches) {
        count += !touch->is_part && !touch->stored == !of_stores;
    }
    return count;
}

// Such an access may not be split, merged, narrowed, repeated or dropped.
static void keep_if_volatile(Scene *scene, const Touch *own) {
    bool is_store = own->stored, is_ordered = false;
    Term kept = t_bool(scene->terms, count_accesses(&scene->source, is_store) ==
                                         count_accesses(&scene->machine, is_store));
    for (unsigned i = 0; i < own->bytes; i++) {
        Term covered = t_bool(scene->terms, false);
        FOR_EACH (Touch, touch, scene->machine.touches) {
            if (!touch->stored != is_store)
                covered = t_or(covered, touch_covers(touch, t_offset(own->address, i)));
            is_ordered |= touch->is_ordered;
        }
        kept = t_and(kept, covered);
    }
    Term changed = t_and(own->when, t_not(own->is_simple ? t_or(kept, own->is_simple) : kept));
    const char *doubt = own->is_atomic ? "what another thread does between the code's accesses"
                                       : "whether an access that the code reshapes is volatile";
    scene_doubt(scene, changed, doubt);
    scene_doubt(scene, t_bool(scene->terms, own->is_ordered && !is_ordered),
                "whether the code keeps the ordering of an atomic access");
}

static void compare_memory(Scene *scene) {
    FOR_EACH (Touch, touch, scene->machine.touches) {
        confine(scene, touch);
    }
    FOR_EACH (Touch, touch, scene->source.touches) {
        keep_if_volatile(scene, touch);
        if (touch->is_atomic)
            keep_whole(scene, touch);
        for (unsigned i = 0; touch->stored && i < touch->bytes; i++) {
            Term address = t_offset(touch->address, i);
            Lane expected = side_byte(scene, &scene->source, address);
            Term actual = side_byte(scene, &scene->machine, address).bits;
            scene_fault(scene, "memory", t_and(t_not(expected.poison), t_ne(expected.bits, actual)),
                        address, "memory differs at");
        }
    }
}

static Term events_differ(const Event *a, const Event *b) {
    Term differs = t_bool(t_owner(a->when), a->operand_count != b->operand_count);
    for (unsigned i = 0; i < MIN(a->operand_count, b->operand_count); i++) {
        unsigned width = MAX(t_width(a->operands[i]), t_width(b->operands[i]));
        differs = t_or(differs, t_ne(t_zext(a->operands[i], width), t_zext(b->operands[i], width)));
    }
    return t_or(t_ne(a->when, b->when), t_and(a->when, differs));
}

static void compare_events(Scene *scene) {
    const GArray *own = scene->source.events, *made = scene->machine.events;
    for (guint i = 0; i < MAX(own->len, made->len); i++) {
        const Event *a = i < own->len ? &g_array_index(own, Event, i) : NULL;
        const Event *b = i < made->len ? &g_array_index(made, Event, i) : NULL;
        if (a && b && g_str_equal(a->name, b->name)) {
            scene_fault(scene, "effect", events_differ(a, b), NULL, "the %s differs", a->name);
            continue;
        }
        const Event *both[] = {a, b};
        for (size_t j = 0; j < G_N_ELEMENTS(both); j++) {
            if (!both[j])
                continue;
            const char *text = arena_printf(scene->arena, "the effect of %s", both[j]->name);
            Term matters =
                both[j]->is_understood ? both[j]->when : scene_unread(scene, text, NULL, NULL, 1);
            scene_fault(scene, "effect", matters, NULL, "only the %s has a %s",
                        j ? "code" : "source", both[j]->name);
        }
    }
}

void scene_run(Scene *scene, const GArray *conditions) {
    const Variant *variant = scene->variant;
    Frame source = frame_over(scene, variant->source, NULL);
    scene->conditions = conditions;
    conditions_apply(&source, conditions);
    scene->source.value = frame_run(&source, variant->source);
    const Node *result = variant->result;
    const Value *image = result_run(&source, result);
    if (scene_stopped(scene))
        return;
    if (result->kind == NODE_VALUE && g_strcmp0(result->name, variant->source->name) == 0) {
        scene_refuse(scene, "a result that holds its own source");
        return;
    }
    if (image && (image->form == FORM_IMMEDIATE || image->form == FORM_SMALL_DATA) &&
        !node_is_constant(variant->source))
        scene_refuse(scene, "a result that is an immediate");
    compare_values(scene, scene->source.value, image);
    compare_memory(scene);
    compare_events(scene);
}
