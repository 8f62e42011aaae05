// The limits of an instruction group: its slots, its literals, and the ports through which it reads
// registers and constants.
#include "backend/native/r600/emit/clauses.h"

enum { CYCLES = 3, BANK_SWIZZLES = 6, CONSTANT_PORTS = 2, FIRST_INLINE = 248 };

unsigned r600_inline_constant(const InstOperand *operand) {
    static const int32_t VALUES[] = {0, FLOAT_ONE, 1, -1, 0x3f000000};
    for (unsigned i = 0; operand->kind == AS_NUMBER && i < G_N_ELEMENTS(VALUES); i++)
        if (VALUES[i] == (int32_t)operand->number)
            return FIRST_INLINE + i;
    return 0;
}

unsigned r600_literal_index(const ScheduledGroup *group, const InstOperand *operand) {
    unsigned index = 0;
    while (index < group->literal_count &&
           ((int32_t)group->literals[index]->number != (int32_t)operand->number ||
            group->literals[index]->symbol != operand->symbol))
        index++;
    return index;
}

unsigned r600_window_index(const ScheduledClause *clause, const InstOperand *operand) {
    unsigned index = 0;
    while (index < MIN(clause->window_count, WINDOWS) &&
           clause->windows[index] != operand->number / WINDOW_DWORDS)
        index++;
    return index;
}

static bool is_register(const InstOperand *operand) {
    return operand->kind == IN_REGISTER && (operand->reg < UNIT_COUNT || is_virtual(operand));
}

// In each cycle, each channel can be read from one register. 0 is a free port.
typedef struct Ports {
    unsigned held[CYCLES][CHANNELS];
} Ports;

// The trans slot reads its constants in the first cycles.
static bool reserve_ports(const Dag *d, const AluSlot *lane, bool is_trans, Ports *ports) {
    static const char *const ORDERS[][BANK_SWIZZLES] = {{"012", "021", "120", "102", "201", "210"},
                                                        {"210", "122", "212", "221"}};
    const char *order = ORDERS[is_trans][lane->bank_swizzle];
    unsigned constants = 0;
    for (unsigned i = 0; is_trans && i < lane->count; i++)
        constants += !is_register(lane->sources[i]) && !is_unit(lane->sources[i], QUEUE);
    if (!order || constants == CYCLES)
        return false;
    for (unsigned i = 0; i < lane->count; i++) {
        const InstOperand *source = lane->sources[i];
        if (!is_register(source))
            continue;
        unsigned cycle = order[i] - '0', *port = &ports->held[cycle][channel_of(d, source)];
        unsigned name = 2 * source->reg + 1 + (source->modifiers & RELATIVE ? 1 : 0);
        if (cycle < constants || (*port && *port != name))
            return false;
        *port = name;
    }
    return true;
}

static bool find_swizzles(const Dag *d, ScheduledGroup *group, unsigned slot, Ports ports) {
    while (slot < SLOTS && !group->slots[slot].inst)
        slot++;
    if (slot == SLOTS)
        return true;
    AluSlot *lane = &group->slots[slot];
    bool reads_register = false;
    for (unsigned i = 0; i < lane->count; i++)
        reads_register |= is_register(lane->sources[i]);
    for (unsigned swizzle = 0; swizzle < (reads_register ? BANK_SWIZZLES : 1); swizzle++) {
        lane->bank_swizzle = swizzle;
        Ports next = ports;
        if (reserve_ports(d, lane, slot == TRANS_SLOT, &next) &&
            find_swizzles(d, group, slot + 1, next))
            return true;
    }
    return false;
}

// A port reads two neighbouring dwords of a constant buffer.
static bool reserve_constants(ScheduledGroup *group, ScheduledClause *clause) {
    int64_t pairs[CONSTANT_PORTS] = {-1, -1};
    for (const AluSlot *lane = group->slots; lane < group->slots + SLOTS; lane++) {
        for (unsigned i = 0; i < lane->count; i++) {
            const InstOperand *source = lane->sources[i];
            if (is_unit(source, CONSTANT_BUFFER)) {
                int64_t pair = source->number / 2,
                        *port = &pairs[pairs[0] >= 0 && pairs[0] != pair];
                unsigned window = r600_window_index(clause, source);
                if ((*port >= 0 && *port != pair) || window == WINDOWS)
                    return false;
                *port = pair;
                clause->windows[window] = source->number / WINDOW_DWORDS;
                clause->window_count = MAX(clause->window_count, window + 1);
            } else if (source->kind != IN_REGISTER && !r600_inline_constant(source)) {
                unsigned index = r600_literal_index(group, source);
                if (index == CHANNELS)
                    return false;
                group->literals[index] = source;
                group->literal_count = MAX(group->literal_count, index + 1);
            }
        }
    }
    return true;
}

static AluSlot lane_of(Inst *inst, unsigned slot, unsigned channel, bool writes) {
    const char *picks = traits_of(inst)->lanes;
    const InstOperand *result = &inst->operands[inst->opcode->output_count > 1 ? slot : 0];
    writes = inst->opcode->output_count > 1 || (writes && inst->opcode->output_count);
    AluSlot lane = {inst, writes && result->kind == IN_REGISTER ? result : NULL,
                    .count = *picks ? 2 : inst->opcode->count - inst->opcode->output_count,
                    .channel = channel};
    for (unsigned i = 0; i < lane.count; i++)
        lane.sources[i] = sources_of(inst) + (*picks ? (unsigned)(picks[3 * slot + i] - '0') : i);
    return lane;
}

// The chip sends an instruction to the trans slot if it must, or if its channel's slot is taken.
// Gives SLOTS if there is no room.
static unsigned choose_slot(const R600Function *program, const ScheduledGroup *group,
                            AluSlots units, unsigned *channel, bool is_free) {
    for (unsigned i = 0; units != TRANS_UNIT && i < (is_free ? CHANNELS : 1); i++)
        if (!group->slots[(*channel + i) % CHANNELS].inst)
            return *channel = (*channel + i) % CHANNELS;
    bool may = !program->is_cayman && (units == ANY_UNIT || units == TRANS_UNIT);
    return may && !group->slots[TRANS_SLOT].inst ? TRANS_SLOT : SLOTS;
}

static unsigned words_of(const ScheduledGroup *group) {
    return group->lane_count + (group->literal_count + 1) / 2;
}

bool r600_try_add(Dag *d, ScheduledClause *clause, unsigned index, Inst *inst,
                  unsigned first_choice) {
    static const ScheduledGroup EMPTY;
    const R600Function *program = program_of(d);
    const ScheduledGroup *old =
        index < clause->groups.count ? &clause->groups.items[index] : &EMPTY;
    AluSlots units = traits_of(inst)->units[program->is_cayman];
    const InstOperand *result = inst->opcode->output_count == 1 ? inst->operands : NULL;
    unsigned channel = units == FIRST_UNIT || units == TWO_UNITS ? 0
                       : result && result->kind == IN_REGISTER   ? channel_of(d, result)
                                                                 : NO_CHANNEL;
    bool is_free = channel == NO_CHANNEL;
    channel = is_free ? first_choice % (units == THREE_UNITS ? 3 : CHANNELS) : channel;
    unsigned first = units < TWO_UNITS ? choose_slot(program, old, units, &channel, is_free) : 0;
    unsigned end = units < TWO_UNITS ? first + 1 : MAX(2 + units - TWO_UNITS, channel + 1);
    for (unsigned slot = first; slot < end; slot++)
        if (slot == SLOTS || old->slots[slot].inst)
            return false;

    ScheduledGroup group = *old;
    ScheduledClause grown = *clause;
    for (unsigned slot = first; slot < end; slot++)
        group.slots[slot] = lane_of(inst, slot, slot == TRANS_SLOT ? channel : slot,
                                    slot == TRANS_SLOT || slot == channel);
    group.lane_count += end - first;
    group.insts[group.count++] = inst;
    if (!reserve_constants(&group, &grown) ||
        (grown.words += words_of(&group) - words_of(old)) > CLAUSE_WORDS ||
        !find_swizzles(d, &group, 0, (Ports){0}))
        return false;
    *clause = grown;
    if (old == &EMPTY)
        LIST_ADD(d->arena, clause->groups, group);
    else
        clause->groups.items[index] = group;
    if (result && is_virtual(result))
        home_of(d, result)->channel = channel;
    return true;
}
