#include "verify/hexagon/inline/events.h"

#include "verify/hexagon/inline/intrinsic.h"
#include "verify/hexagon/isa/instruction.h"

static const Function *function_of(const TracedCpu *traced) {
    return traced->trace->source->setting.function;
}

// Atomic operations have locked accesses of their own. Only dcinva can lose data, so the other
// operations are let pass where the IR has none.
static const HexInstruction *find_observed(const TracedCpu *traced, const HexPacket *packet) {
    const Function *function = function_of(traced);
    for (unsigned i = 0; i < packet->count; i++) {
        const HexMeaning *meaning = packet->instructions[i]->meaning;
        if (function->has_inline_events
                ? has_unseen_effect(meaning) &&
                      !(function->has_atomics && (meaning->loads || meaning->stores))
                : g_str_has_prefix(meaning->syntax, "dcinva"))
            return packet->instructions[i];
    }
    return NULL;
}

static Term read_operand(const TracedCpu *traced, const HexInstruction *instruction, int index) {
    Place parts[MAX_PARTS];
    const Term *r = traced->cpu.registers;
    return instruction_parts(instruction, PLACE_OPERAND + index, parts) == 1
               ? r[parts[0]]
               : t_concat(r[parts[1]], r[parts[0]]);
}

static void write_operand(TracedCpu *traced, const HexInstruction *instruction, int index,
                          Term value) {
    Place parts[MAX_PARTS];
    for (unsigned i = instruction_parts(instruction, PLACE_OPERAND + index, parts); i-- > 0;)
        traced->cpu.registers[parts[i]] = t_slice(value, 32 * i, hex_register_width(parts[i]));
}

static void compare_argument(Trace *trace, const Event *event, unsigned index, Term actual) {
    trace_compare(trace, (Violation){.when = event->when,
                                     .clause = CLAUSE_ARGUMENT,
                                     .what = arena_printf(trace->arena, "operand %u of %s",
                                                          index + 1, event->inline_name),
                                     .shape = event->values[index].shape,
                                     .expected = event->values[index].lanes,
                                     .actual = &actual,
                                     .event = event});
}

// Starts the next epoch, or ends the path if the IR has no such event.
static bool finish_event(Trace *trace, Term expected, const char *name) {
    trace_fault(trace, t_not(expected), CLAUSE_CALL,
                arena_printf(trace->arena, "`%s`, which is not what the IR does next", name));
    if (t_is_false(expected))
        trace->has_stopped = true;
    else
        trace_finish_call(trace);
    return !trace->has_stopped;
}

bool hex_execute_intrinsic(TracedCpu *traced, const HexPacket *packet, HexTransfers *transfers) {
    const HexInstruction *observed = find_observed(traced, packet);
    if (!observed)
        return false;
    Trace *trace = traced->trace;
    HexPacket rest = *packet;
    rest.count = 0;
    *transfers = (HexTransfers){0};
    for (unsigned i = 0; i < packet->count; i++) {
        const HexInstruction *other = packet->instructions[i];
        if (other == observed)
            continue;
        rest.instructions[rest.count++] = other;
        if (other->meaning->loads || other->meaning->stores || has_unseen_effect(other->meaning) ||
            instruction_new_value(other) >= 0 ||
            (instruction_writes_predicate(observed) && strstr(other->text, ".new"))) {
            trace_gap(trace, t_bool(trace->terms, true),
                      "a locked access or a cache operation that shares its packet");
            return trace->has_stopped = true;
        }
    }
    Term expected = t_bool(trace->terms, false), result = NULL;
    int written = -1;
    const GPtrArray *events = trace_next_events(trace);
    for (guint i = 0; i < events->len; i++) {
        const Event *event = events->pdata[i];
        const Intrinsic *intrinsic = intrinsic_of(function_of(traced), event);
        if (!intrinsic || intrinsic->form->meaning != observed->meaning)
            continue;
        expected = t_or(expected, event->when);
        for (unsigned k = 0; k < event->count; k++)
            compare_argument(trace, event, k,
                             read_operand(traced, observed, intrinsic->arguments[k]));
        trace_compare_state(trace, event, event->when, traced->cpu.registers[HEX_SP]);
        // The results of one epoch are one input.
        if (event->result.shape->count) {
            result = event->result.lanes[0].bits;
            written = intrinsic->results[0];
        }
    }
    if (!finish_event(trace, expected, observed->text))
        return true;
    *transfers = hex_execute(&rest, traced->cpu.registers, &traced->cpu.bus);
    if (result)
        write_operand(traced, observed, written, result);
    return true;
}
