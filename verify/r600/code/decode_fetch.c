// Decodes a clause of vertex fetches and texture instructions.
#include "verify/r600/code/decoder.h"

enum { CODE_VERTEX_FETCH = 0, FETCH_NO_INDEX_OFFSET = 2, NUMBER_INTEGER = 1 };

const FetchFormat FETCH_FORMATS[] = {
    {"VTX_READ_8", 0x01, 1, 1, false},
    {"VTX_READ_16", 0x05, 1, 2, false},
    {"VTX_READ_32", 0x0d, 1, DWORD, false},
    {"VTX_READ_64", 0x1d, 2, DWORD, false},
    {"VTX_READ_128", 0x22, 4, DWORD, false},
    {"VTX_READ_CONSTANT", 0x23, 4, DWORD, true},
    {0},
};

// Both say whether every field has a model.
static bool decode_vertex(const Microcode *code, Fetch *fetch, uint64_t word, uint64_t rest) {
    for (const FetchFormat *format = FETCH_FORMATS; format->name; format++)
        if (format->code == field(word, 54, 6))
            fetch->format = format;
    fetch->from[0] = field(word, 24, 2);
    fetch->is_signed = field(word, 62, 1);
    fetch->offset = field(rest, 0, 16);
    if (!fetch->format || field(word, 5, 2) != FETCH_NO_INDEX_OFFSET || field(word, 53, 1) ||
        field(rest, 16, 3) || field(rest, 20, 3) || (is_cayman(code) && field(word, 28, 4)))
        return false;
    // Evergreen's mega-fetch brings in one byte more than its count, and must cover the element.
    if (!is_cayman(code) && field(word, 26, 6) + 1 < fetch->format->count * fetch->format->bytes)
        return false;
    for (unsigned i = 0; i < CHANNELS; i++)
        if (fetch->to[i] < CHANNELS && fetch->to[i] >= fetch->format->count)
            return false;
    if (fetch->format->is_constant)
        return fetch->buffer < CONSTANT_BUFFERS;
    if (field(word, 60, 2) != NUMBER_INTEGER)
        return false;
    if (fetch->buffer == BUFFER_RETURNED)
        return !is_before_evergreen(code) && fetch->format->count == 1 &&
               fetch->format->bytes == DWORD && !fetch->offset;
    return fetch->buffer >= BUFFER_GLOBAL && fetch->buffer <= BUFFER_ARGUMENTS;
}

static bool decode_texture(Fetch *fetch, uint64_t word, uint64_t rest) {
    fetch->sampling = (Sampling){.op = texture_op_find(fetch->code),
                                 .resource = fetch->buffer,
                                 .sampler = field(rest, 15, 5),
                                 .normalised = field(word, 60, 4)};
    for (unsigned i = 0; i < G_N_ELEMENTS(fetch->sampling.offsets); i++)
        fetch->sampling.offsets[i] = field(rest, OFFSET_BITS * i, OFFSET_BITS);
    for (unsigned i = 0; i < CHANNELS; i++)
        fetch->from[i] = field(rest, 20 + 3 * i, 3);
    return fetch->sampling.op && !field(word, 5, 2) && !field(word, 24, 5) && !field(word, 53, 7);
}

static Fetch decode_fetch(Microcode *code, unsigned address) {
    uint64_t word = word_at(code, address), rest = word_at(code, address + 1);
    Fetch fetch = {.address = address,
                   .code = field(word, 0, 5),
                   .buffer = field(word, 8, 8),
                   .source = field(word, 16, 7),
                   .from = {SELECT_MASKED, SELECT_MASKED, SELECT_MASKED, SELECT_MASKED},
                   .target = field(word, 32, 7)};
    bool is_plain = !field(word, 23, 1) && !field(word, 39, 1); // neither register is relative
    for (unsigned i = 0; i < CHANNELS; i++) {
        fetch.to[i] = field(word, 41 + 3 * i, 3);
        is_plain &= fetch.to[i] != SELECT_ONE + 1;
    }
    is_plain &= fetch.code == CODE_VERTEX_FETCH ? decode_vertex(code, &fetch, word, rest)
                                                : decode_texture(&fetch, word, rest);
    code->reads_returned |=
        fetch.format && !fetch.format->is_constant && fetch.buffer == BUFFER_RETURNED;
    if (!is_plain)
        note_defect(code, address, NO_MODEL, "this form of the fetch opcode 0x%x", fetch.code);
    return fetch;
}

void decode_fetch_clause(Microcode *code, Control *clause) {
    bool is_pending[REGISTERS][CHANNELS] = {0};
    clause->fetches = arena_array(code->arena, sizeof(Fetch));
    for (unsigned n = 0; n < clause->length; n++) {
        Fetch fetch = decode_fetch(code, clause->target + 2 * n);
        for (unsigned i = 0; i < CHANNELS; i++) {
            if (fetch.from[i] >= CHANNELS)
                continue;
            note_register(code, fetch.address, fetch.source);
            if (is_pending[fetch.source][fetch.from[i]])
                note_defect(code, fetch.address, NO_MODEL,
                            "a fetch that uses the result of another in its clause");
        }
        for (unsigned i = 0; i < CHANNELS; i++) {
            if (fetch.to[i] == SELECT_MASKED)
                continue;
            note_register(code, fetch.address, fetch.target);
            is_pending[fetch.target][i] = true;
        }
        g_array_append_val(clause->fetches, fetch);
    }
}
