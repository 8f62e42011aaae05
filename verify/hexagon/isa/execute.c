// A packet's instructions read the registers as they were before it, and commit together.
#include "verify/hexagon/hvx/unit.h"
#include "verify/hexagon/isa/instruction.h"
#include "verify/hexagon/isa/status.h"
#include "verify/hexagon/link/operand.h"

typedef struct Pending {
    Term when, value; // NULL if nothing has written it
} Pending;

typedef struct Execution {
    Reader reader;
    const HexPacket *packet;
    HexBus *bus;
    Term *registers;
    const HexInstruction *current;
    Pending pending[PLACE_HVX];
    VectorUnit *unit; // NULL unless the packet has HVX
    Effects effects[MAX_PACKET_INSTRUCTIONS];
} Execution;

static Term word(const Execution *e, uint32_t value) {
    return t_const(e->bus->terms, 32, value);
}

static void fault(const Execution *e, Term when, const char *format, Place place) {
    Arena *arena = terms_arena(e->bus->terms);
    if (!t_is_false(when))
        e->bus->fault(e->bus, when, arena_printf(arena, format, place_name(arena, place)));
}

static const Effects *producer_effects(const Execution *e, const HexInstruction *consumer) {
    unsigned i = 0;
    while (e->packet->instructions[i]->word != consumer->producer)
        i++;
    return &e->effects[i];
}

// The encoding names the instruction that makes the value, not the register.
static Term new_value(const Execution *e, Place reg) {
    const Effects *effects = producer_effects(e, e->current);
    const HexInstruction *producer = e->packet->instructions[effects - e->effects];
    for (unsigned i = 0; i < effects->write_count; i++) {
        Place parts[MAX_PARTS];
        if (instruction_parts(producer, effects->writes[i].place, parts) == 1 && parts[0] == reg)
            return effects->writes[i].value;
    }
    g_assert_not_reached();
}

static Term read_part(const Execution *e, Place place) {
    if (place < HEX_REGISTER_COUNT)
        return e->registers[place];
    if (place == PLACE_COUNTER)
        return e->bus->unknown(e->bus, "a hardware counter", 32);
    return t_moved(e->bus->terms, e->packet->region,
                   e->packet->address + (place == PLACE_NEXT_PC ? e->packet->size : 0));
}

static Term number(const Execution *e, unsigned operand) {
    const LinkedOperand *linked = e->current->linked;
    return linked && linked->index == operand ? linked_operand_value(e->bus->terms, linked)
                                              : word(e, e->current->operands[operand]);
}

static Term read_place(Reader *reader, Place place) {
    const Execution *e = (Execution *)reader;
    if (place >= PLACE_OPERAND) {
        const Slot *slot = e->current->meaning->operands[place - PLACE_OPERAND];
        uint32_t value = e->current->operands[place - PLACE_OPERAND];
        if (slot->kind == SLOT_IMMEDIATE)
            return number(e, place - PLACE_OPERAND);
        if (slot->kind == SLOT_LABEL)
            return t_add(read_part(e, PLACE_PC), number(e, place - PLACE_OPERAND));
        if (slot->is_new)
            return slot->kind == SLOT_PREDICATE ? e->pending[HEX_P0 + value].value
                                                : new_value(e, HEX_R0 + value);
    }
    Place parts[MAX_PARTS];
    unsigned count = instruction_parts(e->current, place, parts);
    Term value = read_part(e, parts[0]);
    for (unsigned i = 1; i < count; i++)
        value = t_concat(read_part(e, parts[i]), value);
    return value;
}

static const Vector *read_vector(Reader *reader, Place place) {
    const Execution *e = (Execution *)reader;
    if (!e->current->meaning->operands[place - PLACE_OPERAND]->is_new)
        return vector_unit_read(e->unit, e->current, place);
    const Effects *effects = producer_effects(e, e->current);
    return vector_unit_new_value(e->unit, e->packet->instructions[effects - e->effects], effects,
                                 PLACE_HVX + e->current->operands[place - PLACE_OPERAND]);
}

static void write_part(Execution *e, Place place, Term when, Term value) {
    Pending *pending = &e->pending[place];
    if (!pending->when) {
        *pending = (Pending){when, value};
        return;
    }
    Term both = t_and(pending->when, when);
    if (is_predicate(place))
        value = t_ite(pending->when, t_and(pending->value, value), value);
    else
        fault(e, both, "the packet writes %s twice", place == PLACE_LPCFG ? HEX_USR : place);
    *pending = (Pending){t_or(pending->when, when), t_ite(when, value, pending->value)};
}

static void run_instruction(Execution *e, unsigned index) {
    const HexInstruction *instruction = e->current = e->packet->instructions[index];
    Effects *effects = &e->effects[index];
    *effects = meaning_run(instruction->meaning, &e->reader, e->bus);
    for (unsigned i = 0; i < effects->write_count; i++) {
        if (effects->writes[i].vector) {
            vector_unit_write(e->unit, instruction, effects->when, effects->writes[i]);
            continue;
        }
        Place parts[MAX_PARTS];
        unsigned count = instruction_parts(instruction, effects->writes[i].place, parts);
        Term value = effects->writes[i].value;
        unsigned width = t_width(value) / count;
        for (unsigned part = 0; part < count; part++)
            write_part(e, parts[part], effects->when,
                       count == 1 ? value : t_slice(value, part * width, width));
    }
    int operand = instruction_new_value(instruction);
    if (operand >= 0)
        fault(e, t_and(effects->when, t_not(producer_effects(e, instruction)->when)),
              "%s.new is read, but its producer's predicate fails",
              (instruction->meaning->is_hvx ? PLACE_HVX : HEX_R0) + instruction->operands[operand]);
}

// A .cur or a .tmp may be read before the word that makes it. Scalar accesses keep their turn.
static void run_forwarding(Execution *e) {
    const HexInstruction *const *all = e->packet->instructions;
    for (unsigned i = 0; i < e->packet->count; i++) {
        if (!all[i]->meaning->forwarding)
            continue;
        for (unsigned earlier = 0; earlier < i; earlier++)
            if (!all[earlier]->meaning->is_hvx && !e->effects[earlier].when)
                run_instruction(e, earlier);
        run_instruction(e, i);
    }
}

// The first branch that is taken wins. Returns the condition under which this one is.
static Term add_transfer(HexTransfers *transfers, Term when, Term target, bool is_call) {
    for (unsigned i = 0; i < transfers->count; i++)
        when = t_and(when, t_not(transfers->items[i].when));
    if (!t_is_false(when))
        transfers->items[transfers->count++] = (struct HexTransfer){when, target, is_call};
    return when;
}

static Term decrement_if(Term condition, Term count) {
    return t_ite(condition, t_offset(count, -1), count);
}

// A pipelined loop sets p3 once its prologue has run.
static void count_prologue(Execution *e) {
    Term lpcfg = usr_lpcfg(e->registers[HEX_USR]);
    if (t_is(lpcfg, 0))
        return;
    write_part(e, HEX_P0 + 3, t_eq(lpcfg, t_like(lpcfg, 1)), t_const(e->bus->terms, 8, 0xff));
    write_part(e, PLACE_LPCFG, t_bool(e->bus->terms, true),
               decrement_if(t_ne(lpcfg, t_like(lpcfg, 0)), lpcfg));
}

static void end_loop(Execution *e, HexTransfers *transfers, HexRegister start, HexRegister count) {
    Term again = t_ult(word(e, 1), e->registers[count]);
    Term taken = add_transfer(transfers, again, e->registers[start], false);
    write_part(e, count, taken, t_offset(e->registers[count], -1));
}

static void commit(Execution *e) {
    for (Place place = 0; place < HEX_REGISTER_COUNT; place++)
        if (e->pending[place].when)
            e->registers[place] =
                t_ite(e->pending[place].when, e->pending[place].value,
                      t_given(e->registers[place], t_not(e->pending[place].when)));
    if (e->unit)
        vector_unit_commit(e->unit);
    Term *usr = &e->registers[HEX_USR];
    if (e->pending[PLACE_LPCFG].when)
        *usr = usr_with_lpcfg(*usr, e->pending[PLACE_LPCFG].value);
    for (unsigned i = 0; i < e->packet->count; i++)
        if (e->effects[i].saturated)
            *usr = usr_with_overflow(*usr, e->effects[i].saturated);
}

HexTransfers hex_execute(const HexPacket *packet, Term *registers, HexBus *bus) {
    g_assert(packet->status == PACKET_OK);
    g_autoptr(Arena) arena = packet->has_hvx ? arena_new() : NULL;
    Execution e = {{read_place, read_vector, arena}, packet, bus, .registers = registers};
    e.unit = arena ? vector_unit_new(arena, bus, registers) : NULL;
    // A predicate may be read as .new before the instruction that makes it. Memory is accessed in
    // the order of the words, which is from the higher slot to the lower.
    for (unsigned i = 0; i < packet->count; i++)
        if (instruction_writes_predicate(packet->instructions[i]))
            run_instruction(&e, i);
    run_forwarding(&e);
    for (unsigned i = 0; i < packet->count; i++)
        if (!e.effects[i].when)
            run_instruction(&e, i);

    HexTransfers transfers = {0};
    for (unsigned i = 0; i < packet->count; i++)
        if (e.effects[i].target)
            add_transfer(&transfers, e.effects[i].when, e.effects[i].target, e.effects[i].is_call);
    if (packet->ends_loop[0]) {
        count_prologue(&e);
        end_loop(&e, &transfers, HEX_SA0, HEX_LC0);
    }
    if (packet->ends_loop[1])
        end_loop(&e, &transfers, HEX_SA1, HEX_LC1);
    commit(&e);
    return transfers;
}
