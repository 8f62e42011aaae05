// Encodes a packet that names no label or symbol. LLVM's assembler takes ten times as long over an
// instruction as all the passes together, so it gets only the rest.
#include "backend/native/hexagon/hexagon.h"

enum { WORD_BITS = 32, UNEXTENDED_BITS = 6, PARSE_SHIFT = 14, PARSE_MORE = 1, PARSE_END = 3 };

// A store takes slot 0 before a load does.
static unsigned urgency(const Inst *inst) {
    Slots slots = traits_of(inst)->slots;
    return slots > UPPER_SLOTS ? 0 : inst->opcode->stores ? 1 : slots != ANY_SLOT ? 2 : 3;
}

static bool assign_slots(const Inst *first, const Inst **slots) {
    static const char *const CHOICES[SLOTS_COUNT] = {
        [ANY_SLOT] = "3210", [LOWER_SLOTS] = "01", [UPPER_SLOTS] = "32", [SLOT_0] = "0",
        [SLOT_2] = "2",      [SLOT_3] = "3",       [SOLO] = ""};
    for (unsigned turn = 0; turn < 4; turn++) {
        for (const Inst *inst = first; inst; inst = inst->ends_packet ? NULL : inst->next) {
            if (urgency(inst) != turn)
                continue;
            const char *choice = CHOICES[traits_of(inst)->slots];
            while (*choice && slots[*choice - '0'])
                choice++;
            if (!*choice)
                return false;
            slots[*choice - '0'] = inst;
        }
    }
    return true;
}

// How many instructions before the store in slot 0 its value is made.
static unsigned distance_to_producer(const Inst *const *slots, const InstOperand *value) {
    unsigned distance = 0;
    for (unsigned slot = 1; slot < PACKET_WORDS; slot++) {
        distance += slots[slot] != NULL;
        if (slots[slot] && slots[slot]->opcode->output_count &&
            slots[slot]->operands->reg == value->reg)
            break;
    }
    return distance;
}

// False if an operand is no register or number, or does not fit.
static bool encode(const Inst *const *slots, const Inst *inst, uint32_t *words, unsigned *count) {
    const HexagonTraits *traits = traits_of(inst);
    const HexagonEncoding *encoding =
        inst->takes_new_value ? traits->new_encoding : traits->encoding;
    if (!encoding)
        return false;
    int64_t fields[MAX_OPERANDS] = {0};
    for (unsigned i = 0, scale = encoding->scale; i < inst->opcode->count; i++) {
        const InstOperand *operand = &inst->operands[i];
        uint32_t bits = operand->number;
        if (operand->kind == IN_REGISTER) {
            fields[i] = i == inst->opcode->tied ? 0 : operand->reg % P0 / operand->width;
            if (inst->takes_new_value && i + 1 == inst->opcode->count)
                fields[i] = distance_to_producer(slots, operand);
            continue;
        }
        if (operand->kind != AS_NUMBER)
            return false;
        if (i == traits->extendable && hexagon_is_extended(inst)) {
            uint32_t upper = bits >> UNEXTENDED_BITS;
            words[(*count)++] = upper >> PARSE_SHIFT << 16 | (upper & low_bits(PARSE_SHIFT));
            fields[i] = bits & low_bits(UNEXTENDED_BITS);
        } else if (bits % (1U << scale)) {
            return false;
        } else {
            fields[i] = operand->number >> scale;
        }
        scale = 0;
    }

    uint32_t word = 0;
    int64_t fills[MAX_OPERANDS] = {0}; // what must be left of each field
    for (unsigned i = 0; i < WORD_BITS; i++) {
        char letter = encoding->bits[WORD_BITS - 1 - i];
        if (letter < 'A') {
            word |= (uint32_t)(letter == '1') << i;
            continue;
        }
        unsigned index = (letter | ' ') - 'a';
        word |= (uint32_t)(fields[index] & 1) << i;
        fills[index] = letter < 'a' ? -(fields[index] & 1) : 0;
        fields[index] >>= 1;
    }
    words[(*count)++] = word;
    return memcmp(fields, fills, sizeof fields) == 0;
}

unsigned hexagon_encode_packet(const Inst *first, uint32_t *words) {
    const Inst *slots[PACKET_WORDS] = {0};
    unsigned count = 0;
    if (!assign_slots(first, slots))
        return 0;
    for (unsigned slot = PACKET_WORDS; slot-- > 0;)
        if (slots[slot] && !encode(slots, slots[slot], words, &count))
            return 0;
    for (unsigned i = 0; i < count; i++)
        words[i] |= (i + 1 == count ? PARSE_END : PARSE_MORE) << PARSE_SHIFT;
    return count;
}
