#include "verify/hexagon/link/operand.h"

#include "verify/hexagon/decode/words.h"
#include "verify/hexagon/isa/instruction.h"
#include "verify/hexagon/link/relocation.h"

enum { WORD_BYTES = 4, EXTENDED_BITS = 6, HALF_BITS = 16 };

static bool move_alike(const Reference *a, const Reference *b) {
    return a && b && a->stored == b->stored && a->target == b->target && a->base == b->base;
}

Term linked_operand_value(Terms *terms, const LinkedOperand *operand) {
    Term linked = t_const(terms, 32, operand->value);
    Term low = operand->own ? reference_value(terms, operand->own) : linked;
    RelocationField field = operand->own ? operand->own->field : FIELD_EXTENDED;
    if (field == FIELD_LOW_16 || field == FIELD_HIGH_16)
        return t_zext(t_slice(low, field == FIELD_HIGH_16 ? HALF_BITS : 0, HALF_BITS), 32);
    if (!field_is_extended(field) || move_alike(operand->own, operand->extender))
        return low;
    Term high = operand->extender ? reference_value(terms, operand->extender) : linked;
    return t_concat(t_slice(high, EXTENDED_BITS, 32 - EXTENDED_BITS),
                    t_slice(low, 0, EXTENDED_BITS));
}

// Whether the relocations, at their link addresses, make the operand what it was decoded as.
static bool explains(const LinkedOperand *operand, bool is_extended) {
    uint32_t mask = (1U << EXTENDED_BITS) - 1;
    const Reference *own = operand->own, *extender = operand->extender;
    if (extender &&
        (extender->field != FIELD_EXTENDER || (extender->stored ^ operand->value) & ~mask))
        return false;
    if (!own || field_is_extended(own->field))
        return is_extended && (!own || !((own->stored ^ operand->value) & mask));
    uint32_t value = own->field == FIELD_HIGH_16  ? own->stored >> HALF_BITS
                     : own->field == FIELD_LOW_16 ? (uint16_t)own->stored
                                                  : own->stored;
    return !is_extended && !own->bytes && own->field != FIELD_EXTENDER && value == operand->value;
}

// The disassembler marks an extended immediate with "##". A branch extends its label.
static int relocated_operand(const HexInstruction *instruction, bool is_extended) {
    TextShape shape;
    const char *mark = strstr(instruction->text, "##");
    int found = -1;
    if (!instruction->meaning || !shape_read(instruction->text, &shape))
        return -1;
    for (unsigned i = 0; i < shape.count; i++) {
        const Slot *slot = &shape.slots[i];
        bool is_marked = mark && mark + 1 >= instruction->text + slot->start &&
                         mark < instruction->text + slot->end;
        if (slot->kind == SLOT_LABEL
                ? !mark
                : slot->kind == SLOT_IMMEDIATE && (is_marked || (!is_extended && found < 0)))
            found = instruction->meaning->operand_of[i];
    }
    return found;
}

// Of a duplex, only one half can have the operand.
static bool link_word(Arena *arena, const HexPacket *packet, unsigned word, LinkedOperand operand,
                      bool is_extended) {
    unsigned count = 0;
    for (unsigned i = 0; i < packet->count; i++) {
        HexInstruction *instruction = (HexInstruction *)packet->instructions[i];
        int index = instruction->word == word ? relocated_operand(instruction, is_extended) : -1;
        if (index < 0)
            continue;
        operand.index = index;
        operand.value = instruction->operands[index];
        if (explains(&operand, is_extended)) {
            instruction->linked = arena_copy(arena, &operand, sizeof operand);
            count++;
        }
    }
    return count == 1;
}

// A field that is only a part of its operand, or lies across another, may still agree with it at
// one address. So the packet is decoded again with every bit of each field set.
static bool fills_whole_operands(HexDecoder *decoder, Arena *arena, const Section *section,
                                 const HexPacket *packet) {
    uint8_t *bytes =
        arena_copy(arena, section->bytes + (packet->address - section->address), packet->size);
    uint32_t expected[MAX_PACKET_INSTRUCTIONS] = {0};
    bool has_any = false;
    for (unsigned i = 0; i < packet->count; i++) {
        const LinkedOperand *linked = packet->instructions[i]->linked;
        const Reference *own = linked ? linked->own : NULL;
        if (!own || field_is_extended(own->field))
            continue;
        uint32_t offset = own->place - packet->address, ones = relocation_all_ones(own->field);
        relocation_store(own->field, bytes + offset, packet->size - offset, ones);
        expected[i] = own->field == FIELD_HIGH_16 ? ones >> HALF_BITS : ones;
        has_any = true;
    }
    const HexPacket *probe =
        has_any ? hex_decode(decoder, arena, bytes, packet->size, packet->address) : packet;
    bool is_same = probe->count == packet->count;
    for (unsigned i = 0; i < packet->count && is_same; i++) {
        HexInstruction wanted = *packet->instructions[i];
        if (expected[i])
            wanted.operands[wanted.linked->index] = expected[i];
        is_same =
            probe->instructions[i]->meaning == wanted.meaning &&
            !memcmp(probe->instructions[i]->operands, wanted.operands, sizeof wanted.operands);
    }
    return is_same;
}

void packet_link(HexDecoder *decoder, Arena *arena, const Image *image, const Section *section,
                 HexPacket *packet) {
    const Reference *next = NULL;
    unsigned left = image_references_in(image, packet->address, packet->size, &next), word = 0;
    packet->region = section->region;
    if (!left)
        return;
    LinkedOperand operand = {0};
    bool is_extended = false, is_linked = true;
    for (uint32_t at = packet->address;
         at < packet->address + packet->size && packet->status == PACKET_OK; at += WORD_BYTES) {
        uint32_t bits = 0;
        memcpy(&bits, section->bytes + (at - section->address), sizeof bits);
        const Reference *here = left && next->place == at ? next++ : NULL;
        left -= here != NULL;
        if (word_is(GUINT32_FROM_LE(bits), CLASS_EXTENDER)) {
            operand.extender = here;
            is_extended = true;
            continue;
        }
        operand.own = here;
        if (operand.own || operand.extender)
            is_linked &= link_word(arena, packet, word, operand, is_extended);
        word++;
        operand = (LinkedOperand){0};
        is_extended = false;
    }
    if (packet->status == PACKET_OK &&
        (left || !is_linked || !fills_whole_operands(decoder, arena, section, packet))) {
        packet->status = PACKET_UNMODELLED;
        packet->problem =
            arena_printf(arena, "a relocation that fills in no operand of %s", packet->text);
    }
}
