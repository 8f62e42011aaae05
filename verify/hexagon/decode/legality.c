#include "verify/hexagon/decode/legality.h"

#include "verify/hexagon/isa/instruction.h"

static bool writes(const HexInstruction *instruction, Place place) {
    Place places[MAX_WRITES];
    for (unsigned i = instruction_writes(instruction, places); i-- > 0;)
        if (places[i] == place)
            return true;
    return false;
}

static const HexInstruction *first_unmodelled(const HexPacket *packet) {
    for (unsigned i = 0; i < packet->count; i++)
        if (!packet->instructions[i]->meaning)
            return packet->instructions[i];
    return NULL;
}

// "p2" is 3 and "!p2" is -3; 0 if it is not predicated.
static int guard_of(const HexInstruction *instruction) {
    const char *key = instruction->meaning->shape.key;
    int sense = g_str_has_prefix(key, "if(P") ? 1 : g_str_has_prefix(key, "if(!P") ? -1 : 0;
    return sense * (int)(instruction->operands[0] + 1);
}

// Writes under different predicates are left for the inputs to decide.
static bool always_clash(const HexInstruction *a, const HexInstruction *b, Place place) {
    if ((a->meaning->forwarding == FORWARD_TMP) != (b->meaning->forwarding == FORWARD_TMP) &&
        place >= PLACE_HVX)
        return false;
    return !guard_of(a) || !guard_of(b) || guard_of(a) == guard_of(b);
}

static const char *double_write(Arena *arena, const HexPacket *packet, unsigned index) {
    const HexInstruction *instruction = packet->instructions[index];
    Place places[MAX_WRITES];
    unsigned count = instruction_writes(instruction, places);
    for (unsigned i = 0; i < count; i++) {
        Place place = places[i];
        if ((place >= HEX_REGISTER_COUNT && place < PLACE_HVX) || is_predicate(place))
            continue;
        bool twice = false;
        for (unsigned j = 0; j < i; j++)
            twice |= places[j] == place;
        for (unsigned j = 0; j < index; j++)
            twice |= writes(packet->instructions[j], place) &&
                     always_clash(packet->instructions[j], instruction, place);
        if (twice)
            return arena_printf(arena, "the packet writes %s twice", place_name(arena, place));
        if (place >= HEX_SA0 && place <= HEX_LC1 && packet->ends_loop[place >= HEX_SA1])
            return arena_printf(arena, "the packet writes %s, and ends the loop that uses it",
                                hex_register_name(place));
    }
    return NULL;
}

static bool has_producer(const HexPacket *packet, const HexInstruction *consumer, unsigned operand,
                         Place place) {
    for (unsigned i = 0; i < packet->count; i++) {
        const HexInstruction *other = packet->instructions[i];
        if (is_predicate(place) ? writes(other, place) : other->word == consumer->producer) {
            if (place >= PLACE_HVX)
                return writes(other, place);
            // Half of a pair of general registers will not do.
            const HexMeaning *meaning = other->meaning;
            for (unsigned j = 0; !is_predicate(place) && j < meaning->operand_count; j++)
                if (meaning->writes[j] && meaning->operands[j]->kind == SLOT_REGISTER &&
                    other->operands[j] == consumer->operands[operand])
                    return true;
            return is_predicate(place);
        }
    }
    return false;
}

static const char *missing_producer(Arena *arena, const HexPacket *packet, unsigned index) {
    const HexInstruction *instruction = packet->instructions[index];
    if (first_unmodelled(packet))
        return NULL;
    for (unsigned i = 0; i < instruction->meaning->operand_count; i++) {
        Place parts[MAX_PARTS];
        if (!instruction->meaning->operands[i]->is_new)
            continue;
        instruction_parts(instruction, PLACE_OPERAND + i, parts);
        if (has_producer(packet, instruction, i, parts[0]))
            continue;
        if (is_predicate(parts[0]))
            return arena_printf(arena, "%s.new has no producer in the packet",
                                hex_register_name(parts[0]));
        return "a .new register has no producer in the packet";
    }
    return NULL;
}

static const char *too_many(const HexPacket *packet) {
    unsigned branches = 0, accesses = 0, stores = 0, new_stores = 0;
    for (unsigned i = 0; i < packet->count; i++) {
        const HexInstruction *instruction = packet->instructions[i];
        const HexMeaning *meaning = instruction->meaning;
        if (!meaning)
            continue;
        branches += instruction_branch(instruction) != NULL;
        accesses += meaning->loads || meaning->stores;
        stores += meaning->stores;
        new_stores +=
            meaning->stores && !meaning->is_hvx && instruction_new_value(instruction) >= 0;
    }
    if (branches > MAX_PACKET_TARGETS)
        return "the packet has more than two branches";
    if (branches && (packet->ends_loop[0] || packet->ends_loop[1]))
        return "the packet ends a hardware loop, and has a branch too";
    if (accesses > 2)
        return "the packet has more than two memory accesses";
    return new_stores && stores > 1 ? "a new-value store shares the packet with another store"
                                    : NULL;
}

const char *packet_broken_rule(Arena *arena, const HexPacket *packet) {
    const char *problem = too_many(packet);
    for (unsigned i = 0; !problem && i < packet->count; i++)
        if (!(problem = double_write(arena, packet, i)))
            problem = missing_producer(arena, packet, i);
    return problem;
}

// Whether each of the two reads what the other forwards is not documented.
static bool forwards_twice(const HexPacket *packet) {
    unsigned count = 0;
    for (unsigned i = 0; i < packet->count; i++)
        count += packet->instructions[i]->meaning->forwarding != FORWARD_NONE;
    return count > 1;
}

const char *packet_doubt(Arena *arena, const HexPacket *packet) {
    const HexInstruction *unmodelled = first_unmodelled(packet);
    if (unmodelled)
        return arena_printf(arena, "the instruction `%s`", unmodelled->text);
    if (forwards_twice(packet))
        return "a .tmp assignment beside a .cur or .tmp load";
    bool branched = false;
    for (unsigned i = 0; i < packet->count; i++) {
        const Statement *branch = instruction_branch(packet->instructions[i]);
        // Whether it still writes LR when the first branch is taken.
        if (branched && branch && branch->kind == STATEMENT_CALL)
            return "a call as a packet's second branch";
        branched |= branch != NULL;
    }
    return NULL;
}
