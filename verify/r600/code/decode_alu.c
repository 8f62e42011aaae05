// Decodes an ALU clause into groups.
#include "verify/r600/code/decoder.h"

enum { OP3_LDS = 0x11 };

static AluSource decode_source(uint64_t word, unsigned low) {
    return (AluSource){.select = field(word, low, 9),
                       .is_relative = field(word, low + 9, 1),
                       .channel = field(word, low + 10, 2),
                       .negates = field(word, low + 12, 1)};
}

static Alu decode_alu(Microcode *code, unsigned address) {
    uint64_t word = alu_word_at(code, address);
    Alu alu = {
        .sources = {decode_source(word, 0), decode_source(word, 13), decode_source(word, 32)},
        .predicate = field(word, 29, 2),
        .bank_swizzle = field(word, 50, 3),
        .target = field(word, 53, 7),
        .is_relative = field(word, 60, 1),
        .channel = field(word, 61, 2),
        .clamps = field(word, 63, 1)};
    // Only AR.x indexes registers here.
    bool is_op3 = field(word, 47, 3), is_plain = !field(word, 26, 3) && alu.predicate != 1;
    if (is_op3 && field(word, 45, 5) == OP3_LDS) {
        // What are modifiers elsewhere hold an offset, which only operations on two words use.
        is_plain &= !alu.is_relative && !alu.clamps && !field(word, 59, 1) &&
                    !alu.sources[0].negates && !alu.sources[1].negates && !alu.sources[2].negates;
        alu.code = CODE_LDS + field(word, 53, 6);
        alu.target = 0;
    } else if (is_op3) {
        alu.code = CODE_OP3 + field(word, 45, 5);
        alu.writes = true;
    } else {
        alu.code = field(word, 39, 8);
        alu.sources[0].is_absolute = field(word, 32, 1);
        alu.sources[1].is_absolute = field(word, 33, 1);
        alu.updates_mask = field(word, 34, 1);
        alu.updates_predicate = field(word, 35, 1);
        alu.writes = field(word, 36, 1);
        alu.scale = field(word, 37, 2);
    }
    alu.op = alu_op_find(alu.code);
    alu.arity = alu.op ? alu.op->arity : 2 + is_op3;
    if (!alu.op)
        note_defect(code, address, NO_MODEL, "the ALU opcode 0x%x", alu.code);
    else if (!is_plain ||
             ((alu.updates_mask || alu.updates_predicate) && alu.op->kind != ALU_PREDICATE) ||
             ((alu.scale || alu.clamps) &&
              (alu.op->kind == ALU_PREDICATE || alu.op->kind == ALU_KILL)) ||
             (alu.op->kind == ALU_ADDRESS &&
              (alu.writes || code->chip->indexes_otherwise || (is_cayman(code) && alu.target))) ||
             (alu.predicate && (alu.op->kind == ALU_BARRIER || alu.op->kind == ALU_ACROSS)))
        note_defect(code, address, NO_MODEL, "this form of %s", alu.op->name);
    return alu;
}

typedef struct Clause {
    Microcode *code;
    Control *control;
    unsigned queued; // results of LDS operations
} Clause;

static void check_source(Clause *clause, const Group *group, const AluSource *source) {
    Microcode *code = clause->code;
    unsigned select = source->select;
    if (select < REGISTERS) {
        if (!source->is_relative)
            note_register(code, group->address, select);
    } else if (source->is_relative ||
               !(source_is_cached(select) || (select == SOURCE_QUEUE && clause->queued) ||
                 (source_is_hardware_id(select) && !is_before_evergreen(code)) ||
                 (select >= SOURCE_ZERO && select <= SOURCE_PS))) {
        note_defect(code, group->address, NO_MODEL, "the ALU source %u here", select);
    } else if (source_is_cached(select)) {
        unsigned cache = (select - SOURCE_CACHE) / CACHE_ENTRIES;
        if (select % CACHE_ENTRIES >= clause->control->caches[cache].count)
            note_defect(code, group->address, BAD_CLAUSE,
                        "KC%u[%u] is read, but the clause does not lock it", cache,
                        select % CACHE_ENTRIES);
    }
}

static void check_uses(Clause *clause, const Group *group) {
    Microcode *code = clause->code;
    unsigned pops = 0, pushes = 0;
    for (const Alu *alu = group->items; alu < group->items + group->count && alu->op; alu++) {
        for (unsigned i = 0; i < alu->arity; i++) {
            check_source(clause, group, &alu->sources[i]);
            pops += alu->sources[i].select == SOURCE_QUEUE;
        }
        if (alu->writes && !alu->is_relative)
            note_register(code, group->address, alu->target);
        if (alu->op->kind == ALU_KILL && !code->resources.may_kill)
            note_defect(code, group->address, UNDECLARED, "%s is used, but kills are not enabled",
                        alu->op->name);
        pushes += alu->op->returns;
        clause->control->updates_mask |= alu->updates_mask;
    }
    if (pops > 1)
        note_defect(code, group->address, NO_MODEL, "a group that pops the LDS queue twice");
    clause->queued += pushes - MIN(pops, clause->queued);
}

// Gives the address after the group, or 0 if it does not end by `end`.
static unsigned decode_group(Microcode *code, Group *group, unsigned end) {
    unsigned at = group->address;
    for (bool is_last = false; !is_last; at++) {
        if (at == end || group->count == SLOTS)
            return 0;
        const Alu *alu = &group->items[group->count];
        group->items[group->count++] = decode_alu(code, at);
        for (unsigned i = 0; i < alu->arity; i++)
            if (alu->sources[i].select == SOURCE_LITERAL)
                group->literal_count = MAX(group->literal_count, (alu->sources[i].channel | 1) + 1);
        is_last = field(word_at(code, at), 31, 1);
    }
    if (at + group->literal_count / 2 > end)
        return 0;
    for (unsigned i = 0; i < group->literal_count; i++)
        group->literals[i] = field(word_at(code, at + i / 2), DWORD_BITS * (i % 2), DWORD_BITS);
    return at + group->literal_count / 2;
}

void decode_alu_clause(Microcode *code, Control *control) {
    Clause clause = {.code = code, .control = control};
    control->groups = arena_array(code->arena, sizeof(Group));
    for (unsigned at = control->target, end = at + control->length; at < end;) {
        Group group = {.address = at};
        at = decode_group(code, &group, end);
        if (!at) {
            note_defect(code, group.address, BAD_CLAUSE,
                        "a group has more than five instructions, or runs past its clause");
            return;
        }
        check_group(code, &group);
        check_uses(&clause, &group);
        g_array_append_val(control->groups, group);
    }
    if (clause.queued)
        note_defect(code, control->target, NO_MODEL, "an LDS result that outlives its clause");
}
