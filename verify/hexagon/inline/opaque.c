#include "verify/hexagon/inline/opaque.h"

#include "verify/hexagon/inline/marks.h"

enum { MAX_NAME_BYTES = 40 };

Passed operand_passed(const AsmOperand *operand) {
    if (operand->kind == OPERAND_MEMORY && !operand->width)
        return PASSED_ADDRESS;
    bool has_value = operand->kind <= OPERAND_IMMEDIATE;
    return has_value && !operand->is_output && !operand->has_choice ? PASSED_VALUE : PASSED_NOTHING;
}

Term opaque_digest(const Opaque *opaque, Terms *terms, const Term *passed, unsigned count) {
    enum { DIGEST_BITS = 64, STEP = MAX_APPLY_ARGUMENTS - 1 };
    Term arguments[MAX_APPLY_ARGUMENTS] = {t_const(terms, DIGEST_BITS, 0)};
    for (unsigned done = 0; done < count; done += STEP) {
        unsigned taken = MIN(count - done, STEP);
        memcpy(arguments + 1, passed + done, taken * sizeof(Term));
        arguments[0] = t_apply(
            terms, arena_printf(terms_arena(terms), "assembly%u.in%u", opaque->number, done), NULL,
            DIGEST_BITS, arguments, 1 + taken);
    }
    return arguments[0];
}

Term opaque_output(const Opaque *opaque, unsigned operand, unsigned lane, const Event *event,
                   Term digest) {
    const AsmOperand *output = &opaque->assembly.operands[operand];
    unsigned width = output->shape->widths[lane];
    if (event && !output->is_indirect)
        return event->result.lanes[output->lane + lane].bits;
    Terms *terms = t_owner(event ? event->when : digest);
    Arena *arena = terms_arena(terms);
    if (event)
        return t_var(terms, input_result_name(arena, event->epoch, MAX_LANES + operand, width),
                     width, HINT_INTEGER);
    return t_apply(terms, arena_printf(arena, "assembly%u.out%u.%u", opaque->number, operand, lane),
                   NULL, width, &digest, 1);
}

static Site site_of(Run *run, const Node *node, const AsmOperand *operand) {
    // The backend stores an output that the assembly leaves in a register.
    unsigned alignment = operand->kind == OPERAND_MEMORY
                             ? 1
                             : LLVMABIAlignmentOfType(run->program->layout, operand->shape->type);
    return (Site){node->value, operand->argument, value_of(run, operand->argument).lanes[0],
                  t_bool(run->terms, true), alignment};
}

void operand_deliver(Run *run, const Node *node, const AsmOperand *operand, unsigned index,
                     Lane lane, Value result) {
    if (!operand->is_indirect) {
        result.lanes[operand->lane + index] = lane;
        return;
    }
    Site site = site_of(run, node, operand);
    memory_write_at(run, &site, (Value){operand->shape, &lane});
}

static unsigned find_passed(Run *run, const Node *node, const Assembly *assembly, Value *values) {
    unsigned count = 0;
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        Passed passed = operand_passed(operand);
        if (passed == PASSED_VALUE && operand->is_indirect) {
            Site site = site_of(run, node, operand);
            values[count++] = memory_read_at(run, &site, operand->shape);
        } else if (passed != PASSED_NOTHING) {
            values[count++] = value_of(run, operand->argument);
        }
    }
    return count;
}

static CallEffects find_effects(Run *run, const Assembly *assembly, const Event *event) {
    CallEffects effects = effects_of_call(run, event);
    effects.may_unwind = effects.returns = false;
    if (assembly->clobbers_memory)
        return effects;
    effects = (CallEffects){.reads = reach_nothing(run),
                            .writes = reach_nothing(run),
                            .private_ranges = effects.private_ranges,
                            .frees = t_bool(run->terms, false)};
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        if (operand_passed(operand) == PASSED_ADDRESS)
            reach_through(run, operand->is_output ? &effects.writes : &effects.reads,
                          value_of(run, operand->argument).lanes[0]);
    }
    return effects;
}

// It is poison if an input is, and has an origin if one holds an address.
static Lane digest_of(Run *run, const Opaque *opaque, const Value *values, unsigned count) {
    g_autoptr(GArray) passed = g_array_new(false, false, sizeof(Term));
    Term poison = t_bool(run->terms, false), has_address = poison;
    for (unsigned i = 0; i < count; i++) {
        for (unsigned k = 0; k < values[i].shape->count; k++) {
            Lane lane = values[i].lanes[k];
            g_array_append_val(passed, lane.bits);
            poison = t_or(poison, lane.poison);
            has_address = t_or(has_address, t_not(t_is_zero(lane.origin)));
            pointer_escapes(run, lane);
            note_address_use(run, lane.origin);
        }
    }
    Term bits = opaque_digest(opaque, run->terms, (const Term *)(void *)passed->data, passed->len);
    return lane_mixed(run, (Lane){bits, poison, t_sext(has_address, t_width(bits))});
}

static Lane output_lane(const Opaque *opaque, unsigned operand, unsigned lane, const Event *event,
                        Lane digest) {
    Term bits = opaque_output(opaque, operand, lane, event, digest.bits);
    return event ? lane_of(bits)
                 : (Lane){bits, digest.poison, t_sext(digest.origin, t_width(bits))};
}

static Value run_opaque(Run *run, const Node *node) {
    const Opaque *opaque = node->detail;
    const Assembly *assembly = &opaque->assembly;
    assume(run, "inline assembly keeps to its constraints");
    Value *values = ARENA_NEW(run->arena, Value, assembly->count);
    unsigned count = find_passed(run, node, assembly, values);
    Event event = {0};
    if (opaque->is_event) {
        event = inline_event_new(run, node, opaque->name);
        event.effects = find_effects(run, assembly, &event);
        event.values = values;
        event.count = count;
        inline_event_note(run, &event);
        // One that is there for its results may be dropped or merged.
        run->behaviour->has_optional_call |=
            !assembly->has_side_effects && !assembly->label_count && node->shape->count;
    }
    Lane digest = opaque->is_event ? (Lane){0} : digest_of(run, opaque, values, count);
    const Event *made = opaque->is_event ? &event : NULL;
    Value result = value_new(run->terms, node->shape);
    for (unsigned i = 0; i < assembly->count && !run->is_undefined; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        for (unsigned k = 0; k < operand_lanes_set(operand); k++)
            operand_deliver(run, node, operand, k, output_lane(opaque, i, k, made, digest), result);
    }
    return node->shape->count && !run->is_undefined ? result : no_value(node);
}

const Opaque *opaque_of(const Node *node) {
    return node && node->handler == run_opaque ? node->detail : NULL;
}

// A symbol is the linker's to fill in, and what the text never mentions cannot matter.
static bool has_model(const AsmOperand *operand) {
    if (operand->kind == OPERAND_OTHER || operand->has_choice)
        return !operand->is_output &&
               (!operand->is_mentioned || (!operand->has_choice && !operand->is_indirect &&
                                           LLVMIsAConstant(operand->argument) && operand->width &&
                                           operand->tied < 0 && !operand->named.count));
    if (operand->kind == OPERAND_MEMORY)
        return operand->is_indirect || operand->width;
    return !(operand->named.count && operand->is_output &&
             register_is_reserved(operand->named.first));
}

static const char *name_of(Arena *arena, const char *text) {
    g_autofree char *line = g_strndup(text, MIN(strcspn(text, "\r\n"), MAX_NAME_BYTES));
    g_autofree char *escaped = g_strescape(g_strdelimit(line, "\t", ' '), NULL);
    return arena_printf(arena, "asm(\"%s\")", g_strstrip(escaped));
}

bool opaque_decode(Function *function, Node *node, const Assembly *assembly) {
    Opaque opaque = {.assembly = *assembly};
    const char *text = mark_read(assembly->text, &opaque.number);
    if (!text)
        return false;
    opaque.name = name_of(function->arena, text);
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        opaque.is_event |= operand_passed(operand) == PASSED_ADDRESS;
        if (!has_model(operand))
            node->problem = "this kind of operand of inline assembly";
    }
    opaque.is_event |=
        assembly->has_side_effects || assembly->clobbers_memory || assembly->label_count;
    node->handler = run_opaque;
    node->detail = arena_copy(function->arena, &opaque, sizeof opaque);
    function->has_inline_events = true;
    return true;
}
