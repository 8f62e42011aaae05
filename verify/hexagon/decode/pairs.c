#include "verify/hexagon/decode/pairs.h"

#include <string.h>

// One bit for each pair that the text names, by its high register.
static uint64_t pairs_in(const char *text) {
    uint64_t pairs = 0;
    for (const char *at = text; (at = strchr(at, 'r'));) {
        char *end = NULL;
        uint64_t high = g_ascii_strtoull(++at, &end, 10);
        if (end != at && end[0] == ':' && g_ascii_isdigit(end[1]))
            pairs += 1ULL << high % 64;
    }
    return pairs;
}

static bool read_flipped(Disassembler *disassembler, Words words, unsigned index, uint32_t bits,
                         char text[MAX_WORD_TEXT]) {
    words.at[index] ^= bits;
    return disassemble_alone(disassembler, &words, index, text);
}

// A field is a pair's if its low bit changes nothing in the text, and its next bit changes a pair.
bool word_has_odd_pair(Disassembler *disassembler, const Words *words, unsigned index,
                       const char *text) {
    static const uint32_t FIELD_STARTS[] = {1, 1 << 8, 1 << 16};
    uint32_t word = words->at[index];
    if (word_parse_bits(word) == PARSE_DUPLEX || !pairs_in(text))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(FIELD_STARTS); i++) {
        uint32_t low = FIELD_STARTS[i];
        char other[MAX_WORD_TEXT];
        if (word & low && read_flipped(disassembler, *words, index, low, other) &&
            g_str_equal(text, other) &&
            read_flipped(disassembler, *words, index, low << 1, other) &&
            pairs_in(other) != pairs_in(text))
            return true;
    }
    return false;
}
