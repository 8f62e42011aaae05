#include "verify/hexagon/inline/events.h"

#include "verify/hexagon/inline/intrinsic.h"
#include "verify/hexagon/inline/opaque.h"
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

static void compare_argument(Trace *trace, const Event *event, unsigned index, unsigned number,
                             const Term *actual) {
    trace_compare(trace, (Violation){.when = event->when,
                                     .clause = CLAUSE_ARGUMENT,
                                     .what = arena_printf(trace->arena, "operand %u of %s", number,
                                                          event->inline_name),
                                     .shape = event->values[index].shape,
                                     .expected = event->values[index].lanes,
                                     .actual = actual,
                                     .event = event});
}

// Starts the next epoch, or ends the path if the IR has no such event.
static bool finish_event(Trace *trace, Term expected, const char *name) {
    trace_fault(trace, t_not(expected), CLAUSE_CALL,
                arena_printf(trace->arena, "%s, which is not what the IR does next", name));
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
            compare_argument(trace, event, k, k + 1,
                             &(Term){read_operand(traced, observed, intrinsic->arguments[k])});
        trace_compare_state(trace, event, event->when, traced->cpu.registers[HEX_SP]);
        // The results of one epoch are one input.
        if (event->result.shape->count) {
            result = event->result.lanes[0].bits;
            written = intrinsic->results[0];
        }
    }
    if (!finish_event(trace, expected, arena_printf(trace->arena, "`%s`", observed->text)))
        return true;
    *transfers = hex_execute(&rest, traced->cpu.registers, &traced->cpu.bus);
    if (result)
        write_operand(traced, observed, written, result);
    return true;
}

// Where a mark says that an operand is: in registers, at an offset from one, or in the text.
typedef struct Printed {
    Registers registers;
    int64_t number;
} Printed;

static bool fits(const AsmOperand *operand, Registers found, unsigned vector_bytes) {
    if (operand->kind != OPERAND_VECTOR)
        return !registers_are_hvx(found) &&
               (operand->kind == OPERAND_MEMORY ? POINTER_WIDTH : operand->width) <=
                   found.count * hex_register_width(found.first);
    const Field *field = operand->shape->fields;
    if (found.first >= HEX_REGISTER_COUNT + HVX_Q0)
        return field->width == 1 && field->count == vector_bytes;
    return registers_are_hvx(found) && field->width % 8 == 0 &&
           field->count * field->width == 8 * found.count * vector_bytes;
}

static bool read_printed(const Assembly *assembly, const Mark *mark, unsigned vector_bytes,
                         Printed *printed) {
    if ((g_strv_length(mark->operands) != assembly->count && assembly->count > 1) ||
        mark->labels->len != assembly->label_count)
        return false;
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        if (operand_passed(operand) == PASSED_NOTHING && !operand->is_output)
            continue;
        g_auto(GStrv) parts = g_strsplit(mark->operands[i] ? mark->operands[i] : "", "+#", 2);
        if (!parts[0])
            return false;
        const char *number = operand->kind == OPERAND_IMMEDIATE ? parts[0] : parts[1];
        printed[i] = (Printed){registers_parse(parts[0]), number ? strtoll(number, NULL, 10) : 0};
        // The text counts on the constraint, whatever is printed.
        if (operand->named.count || operand->tied >= 0)
            printed[i].registers =
                operand->tied >= 0 ? printed[operand->tied].registers : operand->named;
        if (operand->kind != OPERAND_IMMEDIATE &&
            !fits(operand, printed[i].registers, vector_bytes))
            return false;
    }
    return true;
}

static bool holds(Registers which, unsigned reg) {
    return reg - which.first < which.count;
}

// Whether the constraints themselves put an input, or else an output, in the register.
static bool is_named(const Assembly *assembly, unsigned reg, bool of_input) {
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        Registers named =
            operand->tied >= 0 ? assembly->operands[operand->tied].named : operand->named;
        if (operand->is_output != of_input && holds(named, reg))
            return true;
    }
    return false;
}

static bool is_written_early(const Assembly *assembly, const Printed *printed, unsigned reg) {
    bool is_written = false;
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        if (operand->kind > OPERAND_VECTOR || !holds(printed[i].registers, reg))
            continue;
        if (operand->tied >= 0)
            return false;
        is_written |=
            operand->is_early_clobber && !(operand->named.count && is_named(assembly, reg, true));
    }
    return is_written;
}

// The assembly may write a clobber at any time, and an early clobber before it reads its inputs.
// So an operand that the backend has put in one shows as a wrong value.
static void clobber(Cpu *cpu, const Assembly *assembly, const Printed *printed, bool is_before) {
    for (unsigned reg = 0; reg < ASM_REGISTER_COUNT; reg++) {
        bool is_lost = (assembly->clobbers[reg] && !is_named(assembly, reg, is_before)) ||
                       (is_before && is_written_early(assembly, printed, reg));
        if (is_lost && reg >= HEX_REGISTER_COUNT &&
            cpu->hvx_registers >> (reg - HEX_REGISTER_COUNT) & 1)
            hvx_make_unknown(&cpu->bus, cpu->registers, reg - HEX_REGISTER_COUNT);
        else if (is_lost && reg < HEX_REGISTER_COUNT && !register_is_reserved(reg))
            cpu->registers[reg] =
                cpu->bus.unknown(&cpu->bus, hex_register_name(reg), hex_register_width(reg));
    }
}

// Nothing says how an operand in memory is aligned.
static Term load_bytes(Cpu *cpu, Term address, const AsmOperand *operand) {
    Term bytes[sizeof(uint64_t)];
    for (unsigned i = 0; i < operand->shape->bytes; i++)
        bytes[i] = cpu->bus.load(&cpu->bus, t_bool(cpu->bus.terms, true), t_offset(address, i), 1);
    return bits_gather(bytes, operand->shape->bytes, 0, operand->width);
}

static void store_bytes(Cpu *cpu, Term address, Term value) {
    for (unsigned i = 0; 8 * i < t_width(value); i++)
        cpu->bus.store(&cpu->bus, t_bool(cpu->bus.terms, true), t_offset(address, i),
                       bits_gather(&value, 1, 8 * i, 8));
}

static void read_vector(Cpu *cpu, Registers which, const Field *field, Term *lanes) {
    Arena *arena = terms_arena(cpu->bus.terms);
    for (unsigned part = 0, each = field->count / which.count; part < which.count; part++) {
        const Vector *vector =
            hvx_read(arena, &cpu->bus, cpu->registers, which.first + part - HEX_REGISTER_COUNT);
        for (unsigned i = 0; i < each; i++)
            *lanes++ = vector_lane(vector, i, field->width);
    }
}

static void write_output(Cpu *cpu, const AsmOperand *operand, Registers which, Term address,
                         const Term *lanes) {
    if (operand->kind == OPERAND_MEMORY) {
        store_bytes(cpu, address, *lanes);
    } else if (operand->kind == OPERAND_REGISTER) {
        bool is_flag = operand->width == 1 && is_predicate(which.first);
        registers_write(cpu->registers, which, is_flag ? t_sext(*lanes, 8) : *lanes, &cpu->bus);
    } else {
        unsigned each = operand->shape->count / which.count;
        for (unsigned part = 0; part < which.count; part++, lanes += each)
            hvx_write(&cpu->bus, cpu->registers, which.first + part - HEX_REGISTER_COUNT,
                      t_bool(cpu->bus.terms, true),
                      vector_of(terms_arena(cpu->bus.terms), lanes, each));
    }
}

// Gives how many lanes are passed. Fills in the address of each operand in memory.
static unsigned read_passed(Cpu *cpu, const Assembly *assembly, const Printed *printed,
                            Term *addresses, Term *passed) {
    unsigned count = 0;
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        if (operand->kind == OPERAND_MEMORY)
            addresses[i] = t_offset(cpu->registers[printed[i].registers.first], printed[i].number);
        if (operand_passed(operand) == PASSED_NOTHING)
            continue;
        if (operand->kind == OPERAND_VECTOR) {
            read_vector(cpu, printed[i].registers, operand->shape->fields, passed + count);
            count += operand->shape->count;
            continue;
        }
        if (operand_passed(operand) == PASSED_ADDRESS)
            passed[count++] = addresses[i];
        else if (operand->kind == OPERAND_MEMORY)
            passed[count++] = load_bytes(cpu, addresses[i], operand);
        else if (operand->kind == OPERAND_IMMEDIATE)
            passed[count++] = t_const(cpu->bus.terms, operand->width, printed[i].number);
        else
            passed[count++] =
                t_slice(registers_read(cpu->registers, printed[i].registers), 0, operand->width);
    }
    return count;
}

static const Opaque *find_opaque(const Function *function, unsigned number) {
    GHashTableIter at;
    g_hash_table_iter_init(&at, function->nodes);
    for (void *node = NULL; g_hash_table_iter_next(&at, NULL, &node);)
        if (opaque_of(node) && opaque_of(node)->number == number && !((Node *)node)->problem)
            return opaque_of(node);
    return NULL;
}

// Gives one of the IR's events for it, whose results are those of all. NULL if there is none.
static const Event *make_event(TracedCpu *traced, const Opaque *opaque, const Term *passed) {
    Trace *trace = traced->trace;
    const GPtrArray *events = trace_next_events(trace);
    const Event *found = NULL;
    Term expected = t_bool(trace->terms, false);
    for (guint i = 0; i < events->len; i++) {
        const Event *event = events->pdata[i];
        const Opaque *own =
            opaque_of(g_hash_table_lookup(function_of(traced)->nodes, event->holder));
        if (!own || own->number != opaque->number)
            continue;
        found = event;
        expected = t_or(expected, event->when);
        const Term *lanes = passed;
        for (unsigned k = 0, count = 0; k < own->assembly.count; k++) {
            if (operand_passed(&own->assembly.operands[k]) == PASSED_NOTHING)
                continue;
            compare_argument(trace, event, count, k, lanes);
            lanes += event->values[count++].shape->count;
        }
        trace_compare_state(trace, event, event->when, traced->cpu.registers[HEX_SP]);
    }
    return finish_event(trace, expected, opaque->name) ? found : NULL;
}

void hex_execute_mark(TracedCpu *traced, const Mark *mark) {
    Trace *trace = traced->trace;
    Cpu *cpu = &traced->cpu;
    const Opaque *opaque = find_opaque(function_of(traced), mark->number);
    const Assembly *assembly = opaque ? &opaque->assembly : NULL;
    Printed *printed = opaque ? ARENA_NEW(trace->arena, Printed, assembly->count) : NULL;
    if (!opaque || !read_printed(assembly, mark, cpu->bus.vector_bytes, printed)) {
        trace_gap(trace, t_bool(trace->terms, true), UNCLEAR_MARK);
        trace->has_stopped = true;
        return;
    }
    clobber(cpu, assembly, printed, true);
    Term *addresses = ARENA_NEW(trace->arena, Term, assembly->count);
    unsigned lanes = 0;
    for (unsigned i = 0; i < assembly->count; i++)
        lanes +=
            assembly->operands[i].kind == OPERAND_VECTOR ? assembly->operands[i].shape->count : 1;
    Term *passed = ARENA_NEW(trace->arena, Term, lanes);
    unsigned count = read_passed(cpu, assembly, printed, addresses, passed);
    const Event *event = opaque->is_event ? make_event(traced, opaque, passed) : NULL;
    if (opaque->is_event && !event)
        return;
    Term digest = event ? NULL : opaque_digest(opaque, trace->terms, passed, count);
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        Term *set = ARENA_NEW(trace->arena, Term, operand_lanes_set(operand));
        for (unsigned k = 0; k < operand_lanes_set(operand); k++)
            set[k] = opaque_output(opaque, i, k, event, digest);
        if (operand_lanes_set(operand))
            write_output(cpu, operand, printed[i].registers, addresses[i], set);
    }
    clobber(cpu, assembly, printed, false);
}
