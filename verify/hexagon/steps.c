#include "verify/hexagon/steps.h"

#include "support/text.h"
#include "verify/hexagon/isa/instruction.h"
#include "verify/machine/steps.h"

static const char MOVES[] =
    "^(?:copy|constant|v?mem\\w*|v?combine|v?mux|v?splat\\w*|vsplat\\w*|mask|vtrun[eo]\\w+)$";

// It starts as the TracedCpu does, so that the machine's own bus functions take it for one.
typedef struct LoggedCpu {
    TracedCpu traced;
    HexBus *bus;
    GArray *loads, *stores; // of StepValue
} LoggedCpu;

static void note_access(GArray *accesses, Term when, Term address, Term value) {
    if (!t_is_true(when) || !t_is_const(address))
        return;
    StepValue access = step_value(STEP_MEMORY + (uint32_t)t_value(address), value);
    access.bytes = t_width(value) / 8;
    g_array_append_val(accesses, access);
}

static Term load(HexBus *bus, Term when, Term address, unsigned bytes) {
    LoggedCpu *logged = (LoggedCpu *)bus;
    Term value = logged->bus->load(logged->bus, when, address, bytes);
    note_access(logged->loads, when, address, value);
    return value;
}

static void store(HexBus *bus, Term when, Term address, Term value) {
    LoggedCpu *logged = (LoggedCpu *)bus;
    logged->bus->store(logged->bus, when, address, value);
    note_access(logged->stores, when, address, value);
}

// "asl" for `r4 |= asl(r3,#8)`.
static char *mnemonic_of(const char *text) {
    g_autofree char *bare = text_replace("^if \\(!?[pq]\\d(?:\\.new)?\\) ", "", text);
    char *name = text_find("(?:^|[ !=])(?!if\\b)([a-z]\\w+(?:\\.[a-z]+)?)\\(", bare);
    if (name)
        return name;
    if (!strchr(bare, '='))
        return g_strndup(bare, strcspn(bare, " :"));
    return g_strdup(strchr(bare, '#') ? "constant" : "copy");
}

static bool only_moves(const char *text, const char *mnemonic) {
    // A combine of halves computes. The rest turn a predicate round, or into lanes.
    if (g_str_equal(mnemonic, "combine"))
        return !strchr(text, '.') || strstr(text, ".new");
    return g_regex_match_simple(MOVES, mnemonic, 0, 0) ||
           g_regex_match_simple("= not\\([pq]|= add\\(r(?!29|30)\\d+,#0\\)|v\\d+ = vand\\(!?q",
                                text, 0, 0);
}

static void add_registers(GArray *values, const Place *places, unsigned count,
                          const Term *registers) {
    for (unsigned i = 0; i < count; i++) {
        StepValue value =
            step_value(places[i], places[i] < HEX_REGISTER_COUNT ? registers[places[i]] : NULL);
        value.is_condition = is_predicate(places[i]) || places[i] >= PLACE_HVX + HVX_Q0;
        g_array_append_val(values, value);
    }
}

static void add_reads(MachineStep *step, const HexInstruction *instruction, const Term *before,
                      const Term *after) {
    const HexMeaning *meaning = instruction->meaning;
    for (unsigned i = 0; i < meaning->operand_count; i++) {
        const Slot *slot = meaning->operands[i];
        if (slot->kind == SLOT_IMMEDIATE || slot->kind == SLOT_LABEL || !meaning->reads[i])
            continue;
        Place parts[MAX_PARTS];
        unsigned count = instruction_parts(instruction, PLACE_OPERAND + i, parts);
        add_registers(step->reads, parts, count, slot->is_new ? after : before);
    }
}

// Scalar accesses come one for each instruction, in order. A vector's come in pieces.
static void take_accesses(GArray *into, GArray *accesses, bool is_hvx) {
    unsigned count = is_hvx ? accesses->len : MIN(accesses->len, 1);
    g_array_prepend_vals(into, accesses->data, count);
    if (count)
        g_array_remove_range(accesses, 0, count);
}

// Whether it is predicated, and its predicate failed.
static bool was_skipped(const char *text, const Term *before, const Term *after) {
    g_autofree char *guard = text_find("^if \\((!?p\\d(?:\\.new)?)\\)", text);
    if (!guard)
        return false;
    bool is_negated = *guard == '!';
    Term value = (strchr(guard, '.') ? after : before)[HEX_P0 + guard[is_negated + 1] - '0'];
    return t_is_const(value) && (t_value(value) & 1) == is_negated;
}

static void add_step(LoggedCpu *logged, const HexPacket *packet, const HexInstruction *instruction,
                     const Term *before) {
    const Term *after = logged->traced.cpu.registers;
    const char *text = instruction->text;
    if (was_skipped(text, before, after))
        return;
    StepLog *log = logged->traced.code->machine.log;
    g_autofree char *mnemonic = mnemonic_of(text);
    // What reads a new value comes after the rest of its packet.
    MachineStep *step = step_log_add(log, packet->address, text, mnemonic);
    if (!step)
        return;
    step->cycle += strstr(text, ".new") != NULL;
    step->only_moves = only_moves(text, mnemonic);
    add_reads(step, instruction, before, after);
    Place places[MAX_WRITES];
    add_registers(step->writes, places, instruction_writes(instruction, places), after);
    if (instruction->meaning->loads)
        take_accesses(step->reads, logged->loads, instruction->meaning->is_hvx);
    if (instruction->meaning->stores)
        take_accesses(step->writes, logged->stores, instruction->meaning->is_hvx);
}

HexTransfers hex_execute_logged(TracedCpu *traced, const HexPacket *packet) {
    Cpu *cpu = &traced->cpu;
    StepLog *log = traced->code->machine.log;
    if (!log || step_log_is_full(log))
        return hex_execute(packet, cpu->registers, &cpu->bus);
    g_autoptr(GArray) loads = g_array_new(false, false, sizeof(StepValue));
    g_autoptr(GArray) stores = g_array_new(false, false, sizeof(StepValue));
    LoggedCpu logged = {*traced, &cpu->bus, loads, stores};
    logged.traced.cpu.bus.load = load;
    logged.traced.cpu.bus.store = store;
    Term before[HEX_REGISTER_COUNT];
    memcpy(before, cpu->registers, sizeof before);
    HexTransfers transfers = hex_execute(packet, cpu->registers, &logged.traced.cpu.bus);
    for (unsigned i = 0; i < packet->count; i++)
        add_step(&logged, packet, packet->instructions[i], before);
    log->cycles += 2;
    return transfers;
}
