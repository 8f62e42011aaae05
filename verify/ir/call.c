// Calls and the return: the events that the world outside the function sees.
#include "verify/ir/effects.h"
#include "verify/ir/run.h"

// A backend may expand these in line, and then makes no call.
static const char *const EXPANDABLE[] = {"memcmp", "bcmp", "mempcpy", NULL};

Lane event_read(const Event *event, const Object *local, Term address, unsigned bytes) {
    Term planes[PLANE_COUNT];
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        Term memory = event->state[SLOT_WORLD + plane];
        if (local)
            memory = t_ite(event_was_published(event, local), memory,
                           event->state[local_slot(local) + LOCAL_MEMORY + plane]);
        planes[plane] = t_load(memory, address, bytes);
    }
    return (Lane){planes[PLANE_BITS], planes[PLANE_POISON], planes[PLANE_ORIGIN]};
}

Term event_volatile_count(const Event *event) {
    return event->state[SLOT_VOLATILE_COUNT];
}

Term event_was_published(const Event *event, const Object *local) {
    return event->state[local_slot(local) + LOCAL_PUBLISHED];
}

static Event new_event(Run *run, LLVMValueRef holder, unsigned count) {
    return (Event){.when = path_condition(run->path),
                   .epoch = run->path->calls,
                   .holder = holder,
                   .count = count,
                   .values = ARENA_NEW(run->arena, Value, count),
                   .effects = effects_unknown(run)};
}

static void note_event(Run *run, Event *event) {
    const GPtrArray *locals = run->function->locals;
    Term *shown = ARENA_NEW(run->arena, Term, locals->len);
    for (guint i = 0; i < locals->len; i++) {
        const Object *local = locals->pdata[i];
        bool may_show = event->callee && local->is_exposed && !local->is_hidden &&
                        run->behaviour->spans[i].is_placed;
        shown[i] = may_show ? run->path->slots[local_slot(local) + LOCAL_ESCAPED]
                            : t_bool(run->terms, false);
    }
    event->shown = shown;
    event->state =
        arena_copy(run->arena, run->path->slots, run->function->result_slot * sizeof(Term));
    g_array_append_val(run->behaviour->events, *event);
}

void note_return(Run *run, Value value) {
    Event event = new_event(run, run->function->value, 1);
    event.values[0] = value;
    note_event(run, &event);
}

static Value pass_argument(Run *run, const Node *node, unsigned index) {
    Position position = parameter_of(node->value, index);
    Extent extent;
    if (attribute_byval(run->program, position, &extent)) {
        unsigned bytes = extent.size % 4 || extent.alignment < 4 ? 1 : 4;
        LLVMTypeRef unit =
            LLVMIntTypeInContext(LLVMGetModuleContext(run->program->module), 8 * bytes);
        const Shape *shape = program_shape(run->program, LLVMArrayType2(unit, extent.size / bytes));
        return memory_read_bits(run, node->value, index, shape, extent.alignment);
    }
    Value value = apply_attributes(run, position, operand(run, node, index));
    for (unsigned i = 0; i < value.shape->count; i++)
        pointer_escapes(run, value.lanes[i]);
    return value;
}

static Value call_result(Run *run, const Node *node, const Event *event) {
    for (unsigned i = 0; i < event->count; i++)
        if (event->values[i].shape == node->shape &&
            attribute_find(parameter_of(node->value, i), "returned"))
            return event->values[i];
    return input_value(run, node->shape, true, event->epoch);
}

// Moves a local's bytes between its own memory and the world's.
static void move_local(Run *run, const Object *local, Term when, unsigned from, unsigned to) {
    Term *slots = run->path->slots;
    Span span = span_of(run->behaviour, local);
    for (unsigned plane = 0; plane < PLANE_COUNT && !t_is_false(when); plane++) {
        Term moved =
            t_copy(slots[to + plane], span.start, span.size, slots[from + plane], span.start);
        slots[to + plane] = t_ite(when, moved, slots[to + plane]);
    }
}

static void take_effects(Run *run, const Event *event) {
    Reach writes = event->effects.writes;
    for (guint i = 0; i < run->function->locals->len; i++) {
        const Object *local = run->function->locals->pdata[i];
        Term *published = &run->path->slots[local_slot(local) + LOCAL_PUBLISHED];
        if (!t_is_true(writes.all))
            move_local(run, local, t_and(event->shown[i], t_not(*published)), local_slot(local),
                       SLOT_WORLD);
        *published = event->shown[i];
    }
    run->path->calls++;
    Term *world = run->path->slots + SLOT_WORLD, before[PLANE_COUNT];
    memcpy(before, world, sizeof before);
    memory_reset(run, SLOT_WORLD, input_memory(run->terms, run->path->calls));
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
        world[plane] =
            effects_overwrite(run->behaviour, &event->effects, before[plane], world[plane]);
}

void note_bare_call(Run *run, const Node *node, uint32_t address) {
    Event event = new_event(run, node->value, 0);
    event.callee = t_const(run->terms, POINTER_WIDTH, address);
    event.result = no_value(node);
    note_event(run, &event);
    take_effects(run, &event);
}

Event inline_event_new(Run *run, const Node *node, const char *name) {
    Event event = new_event(run, node->value, LLVMGetNumArgOperands(node->value));
    event.inline_name = name;
    event.callee = t_const(run->terms, POINTER_WIDTH, 0);
    for (unsigned i = 0; i < event.count; i++)
        event.values[i] = pass_argument(run, node, i);
    event.result = input_value(run, node->shape, true, event.epoch);
    return event;
}

Value inline_event_note(Run *run, Event *event) {
    if (!run->is_undefined) {
        note_event(run, event);
        take_effects(run, event);
    }
    return event->result;
}

// No function starts at the return address, or in the middle of this one.
static void check_callee(Run *run, Lane address) {
    Term target = address.bits, one = t_like(target, 1), is_bad = t_is_zero(target);
    const Symbol *own = program_definition(run->program, run->function->value);
    if (own && own->section) {
        uint32_t size =
            own->size ? own->size : own->section->address + own->section->size - own->address;
        is_bad = t_or(is_bad,
                      range_inside(target, one, t_moved(run->terms, own->region, own->address + 1),
                                   t_like(target, MAX(size, 1) - 1)));
    }
    is_bad = t_or(is_bad,
                  t_eq(target, t_moved(run->terms, run->setting->layout->caller, RETURN_ADDRESS)));
    undefined_if(run, is_bad, "a call to what is not a function");
}

Value run_call(Run *run, const Node *node) {
    LLVMValueRef call = node->value, callee = LLVMGetCalledValue(call);
    Lane address = value_of(run, callee).lanes[0];
    undefined_if_indefinite(run, address, "a call through poison or undef");
    if (!LLVMIsAFunction(callee) || LLVMGetLinkage(callee) == LLVMExternalWeakLinkage)
        check_callee(run, address);
    Event event = new_event(run, call, LLVMGetNumArgOperands(call));
    event.callee = address.bits;
    for (unsigned i = 0; i < event.count; i++)
        event.values[i] = pass_argument(run, node, i);
    if (run->is_undefined)
        return no_value(node);
    event.effects = effects_of_call(run, &event);
    event.result = call_result(run, node, &event);
    note_event(run, &event);
    take_effects(run, &event);

    if (g_strv_contains(EXPANDABLE, value_name(callee)) ||
        (!call_writes(call) && attribute_find(whole_of(call), "willreturn")))
        run->behaviour->has_optional_call = true;
    if (attribute_find(whole_of(call), "noreturn"))
        run_unreachable(run, node);
    return apply_float_flags(run, node, event.result);
}
