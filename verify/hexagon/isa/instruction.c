#include "verify/hexagon/isa/instruction.h"

#include "verify/hexagon/isa/table.h"

enum { CONTROL_PREDICATES = 4, CONTROL_M1 = 7 };

// By number. 0 for those with no place of their own.
static const Place control_places[32] = {
    HEX_SA0,
    HEX_LC0,
    HEX_SA1,
    HEX_LC1,
    0,
    0,
    HEX_M0,
    HEX_M1,
    HEX_USR,
    PLACE_PC,
    HEX_UGP,
    HEX_GP,
    HEX_CS0,
    HEX_CS1,
    PLACE_COUNTER,
    PLACE_COUNTER,
    HEX_FRAMELIMIT,
    HEX_FRAMEKEY,
    PLACE_COUNTER,
    PLACE_COUNTER,
    [30] = PLACE_COUNTER,
    PLACE_COUNTER,
};

const char *hex_register_name(HexRegister reg) {
    static const char *const names[HEX_REGISTER_COUNT] = {
        "r0",  "r1",  "r2",  "r3",  "r4",  "r5",  "r6",  "r7",         "r8",       "r9",
        "r10", "r11", "r12", "r13", "r14", "r15", "r16", "r17",        "r18",      "r19",
        "r20", "r21", "r22", "r23", "r24", "r25", "r26", "r27",        "r28",      "r29",
        "r30", "r31", "p0",  "p1",  "p2",  "p3",  "sa0", "lc0",        "sa1",      "lc1",
        "m0",  "m1",  "usr", "ugp", "gp",  "cs0", "cs1", "framelimit", "framekey",
    };
    return names[reg];
}

const char *place_name(Arena *arena, Place place) {
    return place < PLACE_HVX ? hex_register_name(place)
                             : hvx_register_name(arena, place - PLACE_HVX);
}

unsigned hex_register_width(HexRegister reg) {
    return is_predicate(reg) ? 8 : 32;
}

// USR holds the rounding mode and the float flags, and some bits of GP cannot be written.
static bool is_modelled_control(unsigned number, bool written) {
    Place place = control_places[number % 32];
    if (written && (place >= HEX_REGISTER_COUNT || place == HEX_GP))
        return false;
    return place && place != HEX_USR;
}

static bool has_modelled_operands(const HexInstruction *instruction, const HexMeaning *meaning) {
    for (unsigned i = 0; i < meaning->operand_count; i++) {
        SlotKind kind = meaning->operands[i]->kind;
        unsigned number = instruction->operands[i];
        if (kind == SLOT_CONTROL && number == CONTROL_PREDICATES)
            continue;
        if (kind == SLOT_CONTROL || kind == SLOT_CONTROL_PAIR)
            for (unsigned part = 0; part < slot_width(kind) / 32; part++)
                if (!is_modelled_control(number + part, meaning->writes[i]))
                    return false;
    }
    return true;
}

HexInstruction instruction_read(const char *text) {
    HexInstruction instruction = {.text = text};
    TextShape shape;
    const HexMeaning *meaning = shape_read(text, &shape) ? table_find(&shape) : NULL;
    if (!meaning)
        return instruction;
    for (unsigned i = 0; i < shape.count; i++)
        if (meaning->operand_of[i] >= 0)
            instruction.operands[meaning->operand_of[i]] = shape.slots[i].value;
    if (has_modelled_operands(&instruction, meaning))
        instruction.meaning = meaning;
    return instruction;
}

int instruction_new_value(const HexInstruction *instruction) {
    const HexMeaning *meaning = instruction->meaning;
    for (unsigned i = 0; meaning && i < meaning->operand_count; i++)
        if (meaning->operands[i]->is_new && meaning->operands[i]->kind != SLOT_PREDICATE)
            return (int)i;
    return -1;
}

static Place circular_start(const HexInstruction *instruction) {
    for (unsigned i = 0; i < instruction->meaning->operand_count; i++)
        if (instruction->meaning->operands[i]->kind == SLOT_CONTROL)
            return instruction->operands[i] == CONTROL_M1 ? HEX_CS1 : HEX_CS0;
    g_assert_not_reached();
}

unsigned instruction_parts(const HexInstruction *instruction, Place place, Place parts[MAX_PARTS]) {
    if (place < PLACE_OPERAND) {
        parts[0] = place == PLACE_CS ? circular_start(instruction) : place;
        return 1;
    }
    SlotKind kind = instruction->meaning->operands[place - PLACE_OPERAND]->kind;
    unsigned first = instruction->operands[place - PLACE_OPERAND];
    if (slot_is_hvx(kind)) {
        // A pair may be reversed, as in v0:1.
        parts[0] = PLACE_HVX + first + (kind == SLOT_VECTOR_PREDICATE ? HVX_Q0 : HVX_V0);
        parts[1] = PLACE_HVX + (first ^ 1);
        return kind == SLOT_VECTOR_PAIR ? 2 : 1;
    }
    unsigned count = slot_width(kind) == 64 ? 2 : 1;
    if (kind == SLOT_CONTROL && first == CONTROL_PREDICATES) {
        kind = SLOT_PREDICATE;
        first = 0;
        count = 4;
    }
    for (unsigned i = 0; i < count; i++) {
        if (kind == SLOT_CONTROL || kind == SLOT_CONTROL_PAIR)
            parts[i] = control_places[first + i];
        else
            parts[i] = (kind == SLOT_PREDICATE ? HEX_P0 : HEX_R0) + first + i;
    }
    return count;
}

unsigned instruction_writes(const HexInstruction *instruction, Place places[MAX_WRITES]) {
    const HexMeaning *meaning = instruction->meaning;
    unsigned count = 0;
    for (unsigned i = 0; meaning && i < meaning->statement_count; i++)
        if (meaning->statements[i].kind == STATEMENT_ASSIGN)
            count += instruction_parts(instruction, meaning->statements[i].target->value,
                                       places + count);
    return count;
}

bool instruction_writes_predicate(const HexInstruction *instruction) {
    Place places[MAX_WRITES];
    for (unsigned i = instruction_writes(instruction, places); i-- > 0;)
        if (is_predicate(places[i]))
            return true;
    return false;
}

const Statement *instruction_branch(const HexInstruction *instruction) {
    if (!instruction->meaning)
        return NULL;
    const Statement *jump = meaning_find(instruction->meaning, STATEMENT_JUMP);
    return jump ? jump : meaning_find(instruction->meaning, STATEMENT_CALL);
}
