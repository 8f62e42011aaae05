#include "verify/hexagon/decode/disassembler.h"

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>
#include <string.h>

Disassembler *disassembler_new(const char *cpu, const char *features) {
    LLVMInitializeHexagonTargetInfo();
    LLVMInitializeHexagonTargetMC();
    LLVMInitializeHexagonDisassembler();
    Disassembler *disassembler =
        LLVMCreateDisasmCPUFeatures("hexagon", cpu, features, NULL, 0, NULL, NULL);
    g_assert(disassembler);
    return disassembler;
}

void disassembler_free(Disassembler *disassembler) {
    LLVMDisasmDispose(disassembler);
}

// LLVM reads the whole packet at the first call. Release 22 hands out one word at each call, and
// release 19 all at once, a line for each.
bool disassemble(Disassembler *disassembler, const Words *words, WordTexts *texts) {
    uint32_t bytes[MAX_PACKET_WORDS];
    for (unsigned i = 0; i < words->count; i++)
        bytes[i] = GUINT32_TO_LE(words->at[i]);
    char lines[sizeof *texts], *rest = NULL;
    for (unsigned i = 0; i < words->count; i++) {
        if (!rest && !LLVMDisasmInstruction(disassembler, (uint8_t *)&bytes[i],
                                            (words->count - i) * 4, 0, rest = lines, sizeof lines))
            return false;
        g_strlcpy(texts->at[i], strsep(&rest, "\n"), MAX_WORD_TEXT);
        g_strstrip(g_strdelimit(g_strdelimit(texts->at[i], "\t", ' '), "\v", ';'));
        rest = rest && *rest ? rest : NULL;
    }
    // LLVM's printer would apply a dangling extender to the next packet.
    enum { NOP = 0x7f00c000 };
    if (word_is(words->at[words->count - 1], CLASS_EXTENDER))
        return disassemble(disassembler, &(Words){1, {NOP}}, &(WordTexts){0});
    return true;
}

static void append(Words *words, uint32_t word, ParseBits bits) {
    bool is_duplex = word_parse_bits(word) == PARSE_DUPLEX;
    words->at[words->count++] = is_duplex ? word : (word & ~PARSE_BITS) | bits;
}

// Tries `word` after a compare into `predicate`, if that is 0 to 3, and after a write of r0 or v0.
static bool try_word(Disassembler *disassembler, const uint32_t *word, bool extended,
                     unsigned predicate, bool new_value, char text[MAX_WORD_TEXT]) {
    enum { COMPARE_R0_WITH_0 = 0x75000000, CLEAR_R0 = 0x78000000, COPY_TO_V0 = 0x1e0321e0 };
    Words probe = {0};
    uint32_t last = *word;
    if (predicate < 4)
        append(&probe, COMPARE_R0_WITH_0 | PARSE_MORE | predicate, PARSE_MORE);
    if (new_value) {
        append(&probe, (word_is_vector_access(last) ? COPY_TO_V0 : CLEAR_R0) | PARSE_MORE,
               PARSE_MORE);
        last = (last & ~(3U << word_distance_at(last))) | 1U << word_distance_at(last);
    }
    if (extended)
        append(&probe, word[-1], PARSE_MORE);
    append(&probe, last, PARSE_LAST);
    WordTexts texts;
    if (!disassemble(disassembler, &probe, &texts))
        return false;
    g_strlcpy(text, texts.at[probe.count - 1], MAX_WORD_TEXT);
    return !new_value || strstr(text, "r0.new") || strstr(text, "v0.new");
}

bool disassemble_alone(Disassembler *disassembler, const Words *words, unsigned index,
                       char text[MAX_WORD_TEXT]) {
    bool extended = index > 0 && word_is(words->at[index - 1], CLASS_EXTENDER);
    for (unsigned new_value = 0; new_value < 2; new_value++)
        for (unsigned predicate = 5; predicate-- > 0;)
            if (try_word(disassembler, &words->at[index], extended, predicate, new_value, text))
                return true;
    return false;
}
