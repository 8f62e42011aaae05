#include "verify/hexagon/decode/disassembler.h"
#include "verify/hexagon/decode/legality.h"
#include "verify/hexagon/decode/pairs.h"
#include "verify/hexagon/isa/instruction.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>

// LLVM keeps every instruction that it decodes, so it is started afresh with the cache.
enum { MAX_CACHED_PACKETS = 30000 };

// Tried in turn on a word that the chosen CPU lacks, to name it.
static const struct {
    const char *cpu, *features;
} fuller_cpus[] = {
#if LLVM_VERSION_MAJOR > 19
    {"hexagonv79", "+hvxv79,+hvx-length128b,+hvx-ieee-fp,+audio"},
#else
    {"hexagonv73", "+hvxv73,+hvx-length128b,+hvx-ieee-fp,+audio"},
#endif
    {"hexagonv67", "+hvxv67,+hvx-length128b"},
    {"hexagonv5", ""},
};

struct HexDecoder {
    char *cpu, *features;
    unsigned vector_bytes;
    Disassembler *disassembler;
    Arena *arena;
    GHashTable *packets; // Words to the HexPacket that they are at address 0
};

static guint hash_words(const void *key) {
    const Words *words = key;
    return ((words->at[3] * 31 + words->at[2]) * 31 + words->at[1]) * 31 + words->at[0];
}

static gboolean same_words(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Words)) == 0;
}

static void start_afresh(HexDecoder *decoder) {
    g_clear_pointer(&decoder->arena, arena_free);
    decoder->arena = arena_new();
    decoder->packets = arena_table(decoder->arena, hash_words, same_words);
    g_clear_pointer(&decoder->disassembler, disassembler_free);
    decoder->disassembler = disassembler_new(decoder->cpu, decoder->features);
}

HexDecoder *hex_decoder_new(const char *cpu, const char *features) {
    HexDecoder *decoder = g_new0(HexDecoder, 1);
    decoder->cpu = g_strdup(cpu);
    decoder->features = g_strdup(features ? features : "");
    decoder->vector_bytes = hvx_vector_bytes(features);
    start_afresh(decoder);
    return decoder;
}

void hex_decoder_free(HexDecoder *decoder) {
    disassembler_free(decoder->disassembler);
    arena_free(decoder->arena);
    g_free(decoder->cpu);
    g_free(decoder->features);
    g_free(decoder);
}

// An HVX store counts back over HVX instructions alone.
static unsigned vector_producer(const HexPacket *packet, uint32_t word) {
    unsigned distance = word >> word_distance_at(word) & 3;
    for (unsigned i = packet->count; distance && i-- > 0;) {
        const HexMeaning *meaning = packet->instructions[i]->meaning;
        if (meaning && meaning->is_hvx && !--distance)
            return packet->instructions[i]->word;
    }
    return UINT_MAX;
}

static void add_instructions(Arena *arena, HexPacket *packet, uint32_t word, const char *text) {
    if (word_is(word, CLASS_EXTENDER))
        return;
    unsigned index = packet->count ? packet->instructions[packet->count - 1]->word + 1 : 0;
    g_auto(GStrv) halves = g_strsplit(text, ";", 2);
    for (char **half = halves; *half; half++) {
        HexInstruction instruction = instruction_read(arena_printf(arena, "%s", g_strstrip(*half)));
        instruction.word = index;
        unsigned distance = word >> word_distance_at(word) & 3;
        instruction.producer = distance ? index - distance : UINT_MAX;
        if (instruction.meaning && instruction.meaning->is_hvx) {
            instruction.producer = vector_producer(packet, word);
            packet->has_hvx = true;
        }
        packet->instructions[packet->count++] = arena_copy(arena, &instruction, sizeof instruction);
    }
}

// The first general or vector register that `producer` writes, if there is one.
static bool first_result(const HexInstruction *producer, bool is_vector, Place *found) {
    const HexMeaning *meaning = producer->meaning;
    Place places[MAX_WRITES];
    for (unsigned i = 0, count = instruction_writes(producer, places); is_vector && i < count; i++)
        if ((*found = places[i]) >= PLACE_HVX && *found < PLACE_HVX + HVX_Q0)
            return true;
    for (unsigned i = 0; !is_vector && meaning && i < meaning->operand_count; i++) {
        *found = producer->operands[i];
        if (meaning->writes[i] && meaning->operands[i]->kind == SLOT_REGISTER)
            return true;
    }
    return false;
}

// A word that was disassembled alone shows r0 or v0 for its .new register. Gives it its producer's.
static void name_new_values(Arena *arena, HexPacket *packet) {
    for (unsigned i = 0; i < packet->count; i++) {
        HexInstruction *consumer = (HexInstruction *)packet->instructions[i];
        int operand = instruction_new_value(consumer);
        if (operand < 0)
            continue;
        bool is_vector = consumer->meaning->is_hvx;
        const char *name = "?";
        Place place = 0;
        for (unsigned j = 0; j < i; j++) {
            const HexInstruction *producer = packet->instructions[j];
            if (producer->word == consumer->producer && first_result(producer, is_vector, &place)) {
                consumer->operands[operand] = place - (is_vector ? PLACE_HVX : HEX_R0);
                name = place_name(arena, place);
            }
        }
        const char *at = strstr(consumer->text, is_vector ? "v0.new" : "r0.new");
        consumer->text = arena_printf(arena, "%.*s%s%s", (int)(at - consumer->text), consumer->text,
                                      name, at + strlen("r0"));
    }
}

// LLVM shows nothing of a word whose two destinations are one register, as in "r1 = memw(r1++#4)".
// One of them is in the low bits, so a neighbouring word does decode.
static bool is_clash_within(Disassembler *disassembler, Words words, unsigned index,
                            char text[MAX_WORD_TEXT]) {
    bool is_duplex = word_parse_bits(words.at[index]) == PARSE_DUPLEX;
    words.at[index] ^= 2;
    if (!disassemble_alone(disassembler, &words, index, text))
        return false;
    HexInstruction neighbour = instruction_read(text);
    Place places[MAX_WRITES];
    return is_duplex || (instruction_writes(&neighbour, places) > 1 && neighbour.meaning->loads);
}

// Why `index` does not decode on this CPU. Leaves something to show for it in `text`.
static const char *explain_word(const HexDecoder *decoder, const Words *words, unsigned index,
                                char text[MAX_WORD_TEXT]) {
    Arena *arena = decoder->arena;
    Words bare = {1, {words->at[index]}};
    if (disassemble_alone(decoder->disassembler, &bare, 0, text))
        return arena_printf(arena, "`%s` cannot take the constant extender before it", text);
    for (size_t i = 0; i < G_N_ELEMENTS(fuller_cpus); i++) {
        g_autoptr(Disassembler) fuller =
            disassembler_new(fuller_cpus[i].cpu, fuller_cpus[i].features);
        if (disassemble_alone(fuller, words, index, text))
            return arena_printf(arena, "%s%s%s lacks the instruction `%s`", decoder->cpu,
                                *decoder->features ? " with " : "", decoder->features, text);
    }
    uint32_t word = words->at[index];
    const char *cause =
        arena_printf(arena, "the word 0x%08x is not a valid instruction here", word);
    if (is_clash_within(decoder->disassembler, *words, index, text))
        cause = arena_printf(arena,
                             "the word 0x%08x writes one register twice: but for a "
                             "destination, it is `%s`",
                             word, text);
    g_snprintf(text, MAX_WORD_TEXT, ".word 0x%08x", word);
    return cause;
}

static const char *misplaced_word(const Words *words) {
    if (word_is(words->at[words->count - 1], CLASS_EXTENDER))
        return "the packet ends in a constant extender";
    if (words->count == 4 && word_parse_bits(words->at[2]) == PARSE_LOOP_END)
        return "the packet's third word has a loop-end mark";
    return NULL;
}

static const char *odd_pair(const HexDecoder *decoder, const Words *words, const WordTexts *texts) {
    for (unsigned i = 0; i < words->count; i++)
        if (word_has_odd_pair(decoder->disassembler, words, i, texts->at[i]))
            return arena_printf(decoder->arena, "`%s` numbers a pair from an odd register",
                                texts->at[i]);
    return NULL;
}

static void explain_refusal(const HexDecoder *decoder, const Words *words, HexPacket *packet) {
    const char *problem = misplaced_word(words);
    for (unsigned i = 0; i < words->count; i++) {
        char text[MAX_WORD_TEXT];
        if (!disassemble_alone(decoder->disassembler, words, i, text)) {
            const char *cause = explain_word(decoder, words, i, text);
            problem = problem ? problem : cause;
        }
        add_instructions(decoder->arena, packet, words->at[i], text);
    }
    name_new_values(decoder->arena, packet);
    if (!problem)
        problem = packet_broken_rule(decoder->arena, packet);
    packet->status = PACKET_ILLEGAL;
    if (problem)
        packet->problem = problem;
    else if (packet->has_hvx)
        packet->problem = "the packet's instructions do not fit its slots and HVX's resources, or "
                          "may not go together";
    else
        packet->problem = "the packet's instructions do not fit its slots, or may not go together";
}

static const HexPacket *decode_words(const HexDecoder *decoder, const Words *words) {
    Arena *arena = decoder->arena;
    HexPacket *packet = ARENA_NEW(arena, HexPacket, 1);
    packet->size = words->count * 4;
    for (unsigned i = 0; i < 2; i++)
        packet->ends_loop[i] = word_parse_bits(words->at[i]) == PARSE_LOOP_END;
    WordTexts texts;
    if (!disassemble(decoder->disassembler, words, &texts)) {
        explain_refusal(decoder, words, packet);
        return packet;
    }
    for (unsigned i = 0; i < words->count; i++)
        add_instructions(arena, packet, words->at[i], texts.at[i]);
    if ((packet->problem = misplaced_word(words)) ||
        (packet->problem = odd_pair(decoder, words, &texts)) ||
        (packet->problem = packet_broken_rule(arena, packet)))
        packet->status = PACKET_ILLEGAL;
    else if ((packet->problem = packet_doubt(arena, packet)))
        packet->status = PACKET_UNMODELLED;
    if (packet->status == PACKET_OK && packet->has_hvx && !decoder->vector_bytes) {
        packet->status = PACKET_UNMODELLED;
        packet->problem = "HVX with no vector length";
    }
    return packet;
}

// The address that `value` reads from a label operand, or 0.
static uint32_t label_address(const HexPacket *packet, const HexInstruction *instruction,
                              const Expr *value) {
    if (value->kind != EXPR_READ || value->value < PLACE_OPERAND)
        return 0;
    unsigned index = value->value - PLACE_OPERAND;
    bool is_label = instruction->meaning->operands[index]->kind == SLOT_LABEL;
    return is_label ? packet->address + instruction->operands[index] : 0;
}

static void note_control_flow(HexPacket *packet, const HexInstruction *instruction) {
    const HexMeaning *meaning = instruction->meaning;
    for (unsigned i = 0; meaning && i < meaning->statement_count; i++) {
        const Statement *statement = &meaning->statements[i];
        if (statement->kind == STATEMENT_JUMP) {
            uint32_t target = label_address(packet, instruction, statement->value);
            if (target && packet->jump_count < MAX_PACKET_TARGETS)
                packet->jumps[packet->jump_count++] = target;
            packet->falls_through &= meaning_find(meaning, STATEMENT_GUARD) != NULL;
        } else if (statement->kind == STATEMENT_ASSIGN) {
            Place place = statement->target->value;
            if (place == HEX_SA0 || place == HEX_SA1)
                packet->loop_start[place == HEX_SA1] =
                    label_address(packet, instruction, statement->value);
        }
    }
}

// Only a label is in hexadecimal.
static void append_text(GString *out, const char *text, uint32_t address) {
    const char *label = text[0] == '.' ? NULL : strstr(text, "0x");
    if (label) {
        char *end;
        uint32_t target = address + (uint32_t)g_ascii_strtoull(label, &end, 16);
        g_string_append_printf(out, "%.*s0x%x", (int)(label - text), text, target);
        text = end;
    }
    g_string_append(out, text);
}

// A copy that owes nothing to the cache.
static const HexPacket *place_packet(Arena *arena, const HexPacket *cached, uint32_t address) {
    HexPacket *packet = arena_copy(arena, cached, sizeof *cached);
    packet->address = address;
    packet->falls_through = true;
    if (cached->problem)
        packet->problem = arena_printf(arena, "%s", cached->problem);
    g_autoptr(GString) text = g_string_new("{");
    for (unsigned i = 0; i < packet->count; i++) {
        HexInstruction *own = arena_copy(arena, cached->instructions[i], sizeof *own);
        own->text = arena_copy(arena, own->text, strlen(own->text) + 1);
        packet->instructions[i] = own;
        note_control_flow(packet, own);
        append_text(g_string_append(text, i ? "; " : " "), own->text, address);
    }
    g_string_append(text, " }");
    for (unsigned i = 0; i < 2; i++)
        if (packet->ends_loop[i])
            g_string_append(text, i ? ":endloop1" : ":endloop0");
    packet->text = arena_copy(arena, text->str, text->len + 1);
    // If a jump before it is taken, a call is not; if the call is taken, it returns here.
    for (unsigned i = 0; i < packet->count; i++) {
        const Statement *branch = instruction_branch(packet->instructions[i]);
        packet->falls_through |= branch && branch->kind == STATEMENT_CALL;
    }
    return packet;
}

const HexPacket *hex_decode(HexDecoder *decoder, Arena *arena, const uint8_t *bytes,
                            size_t available, uint32_t address) {
    Words words = {0};
    const char *problem = address % 4 ? "the packet's address is not a multiple of 4" : NULL;
    while (!problem && (!words.count || !word_is_last(words.at[words.count - 1]))) {
        uint32_t word;
        if (words.count == MAX_PACKET_WORDS)
            problem = "the packet has more than four words";
        else if (available < (words.count + 1) * sizeof word)
            problem = "the packet is cut off by the end of its section";
        else {
            memcpy(&word, bytes + words.count * sizeof word, sizeof word);
            words.at[words.count++] = GUINT32_FROM_LE(word);
        }
    }
    if (problem) {
        HexPacket broken = {
            .size = MAX(words.count, 1) * 4, .status = PACKET_ILLEGAL, .problem = problem};
        return place_packet(arena, &broken, address);
    }
    const HexPacket *cached = g_hash_table_lookup(decoder->packets, &words);
    if (!cached) {
        if (g_hash_table_size(decoder->packets) == MAX_CACHED_PACKETS)
            start_afresh(decoder);
        cached = decode_words(decoder, &words);
        g_hash_table_insert(decoder->packets, arena_copy(decoder->arena, &words, sizeof words),
                            (void *)cached);
    }
    return place_packet(arena, cached, address);
}
