// Decodes the control-flow words, which lead to the clauses.
#include "verify/r600/code/decoder.h"

// clang-format off
const ControlOp CONTROL_OPS[] = {
    {.name = "NOP",               0x00, CONTROL_NOP},
    {.name = "TEX",               0x01, CONTROL_FETCH},
    {.name = "VTX",               0x02, CONTROL_FETCH, .on_evergreen_only = true},
    {.name = "LOOP_END",          0x05, CONTROL_LOOP_END},
    {.name = "LOOP_START_DX10",   0x06, CONTROL_LOOP_START},
    {.name = "LOOP_CONTINUE",     0x08, CONTROL_CONTINUE},
    {.name = "LOOP_BREAK",        0x09, CONTROL_BREAK},
    {.name = "JUMP",              0x0a, CONTROL_JUMP},
    {.name = "PUSH",              0x0b, CONTROL_PUSH},
    {.name = "ELSE",              0x0d, CONTROL_ELSE},
    {.name = "POP",               0x0e, CONTROL_POP},
    // The fetch shader fills the registers that a vertex shader takes its arguments in, so it has a
    // model only as the first instruction.
    {.name = "CALL_FS",           CODE_CALL_FS, CONTROL_NOP},
    {.name = "WAIT_ACK",          0x1a, CONTROL_WAIT},
    {.name = "CF_END",            0x20, CONTROL_END, .on_cayman_only = true},
    {.name = "MEM_STREAM0_BUF0",  CODE_STREAM + 0, CONTROL_STREAM},
    {.name = "MEM_STREAM0_BUF1",  CODE_STREAM + 1, CONTROL_STREAM},
    {.name = "MEM_STREAM0_BUF2",  CODE_STREAM + 2, CONTROL_STREAM},
    {.name = "MEM_STREAM0_BUF3",  CODE_STREAM + 3, CONTROL_STREAM},
    {.name = "EXPORT",            0x53, CONTROL_EXPORT},
    {.name = "EXPORT_DONE",       0x54, CONTROL_EXPORT, .is_done = true},
    {.name = "MEM_RAT",           0x56, CONTROL_RAT},
    {.name = "MEM_RAT_CACHELESS", 0x57, CONTROL_RAT},
    {.name = "ALU",               CODE_ALU_CLAUSE + 0x8, CONTROL_ALU},
    {.name = "ALU_PUSH_BEFORE",   CODE_ALU_CLAUSE + 0x9, CONTROL_ALU, .pushes = true},
    {.name = "ALU_POP_AFTER",     CODE_ALU_CLAUSE + 0xa, CONTROL_ALU, .pops = 1},
    {.name = "ALU_POP2_AFTER",    CODE_ALU_CLAUSE + 0xb, CONTROL_ALU, .pops = 2},
    {0},
};
// clang-format on

void note_defect(Microcode *code, unsigned address, const char *kind, const char *format, ...) {
    if (code->defect)
        return;
    va_list arguments;
    va_start(arguments, format);
    code->defect = arena_own(code->arena, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    code->defect_kind = kind;
    code->defect_at = address;
}

void note_register(Microcode *code, unsigned address, unsigned number) {
    if (number >= code->resources.registers)
        note_defect(code, address, UNDECLARED, "T%u is used, but only %u registers are declared",
                    number, code->resources.registers);
}

uint64_t word_at(const Microcode *code, unsigned address) {
    uint64_t word = 0;
    memcpy(&word, code->bytes + address * WORD_BYTES, sizeof word);
    return GUINT64_FROM_LE(word);
}

static const ControlOp *control_op_find(const Microcode *code, unsigned opcode) {
    for (const ControlOp *op = CONTROL_OPS; op->name; op++)
        if (op->code == opcode && !(is_cayman(code) ? op->on_evergreen_only : op->on_cayman_only))
            return op;
    return NULL;
}

// Each of these says whether every field has a model.
static bool decode_alu_control(Control *control, uint64_t word) {
    enum { LOCK_LOOP_INDEX = 3 };
    control->target = field(word, 0, 22);
    control->length = field(word, 50, 7) + 1;
    control->pops = control->op->pops;
    bool is_plain = !field(word, 57, 1);
    for (unsigned i = 0; i < CONSTANT_CACHES; i++) {
        unsigned lines = field(word, 30 + 2 * i, 2);
        control->caches[i] =
            (CacheLock){field(word, 22 + 4 * i, 4), CACHE_LINE * field(word, 34 + 8 * i, 8),
                        CACHE_LINE * lines};
        is_plain &= lines != LOCK_LOOP_INDEX;
    }
    return is_plain;
}

static bool decode_output(Control *control, uint64_t word) {
    control->base = field(word, 0, 13);
    control->type = field(word, 13, 2);
    control->source = field(word, 15, 7);
    control->index = field(word, 23, 7);
    control->mask = field(word, 44, 4);
    bool is_plain = !field(word, 22, 1) && !field(word, 48, 4); // not relative, and no burst
    for (unsigned i = 0; i < CHANNELS; i++) {
        control->swizzle[i] = field(word, 32 + 3 * i, 3);
        is_plain &= control->kind != CONTROL_EXPORT || control->swizzle[i] != SELECT_ONE + 1;
    }
    if (control->kind == CONTROL_EXPORT)
        return is_plain && control->type < EXPORT_TYPES;
    bool is_indexed = control->type & 1, has_dword_elements = !field(word, 30, 2);
    if (control->kind == CONTROL_STREAM)
        return is_plain && !is_indexed && has_dword_elements;
    control->base = field(word, 0, 4); // which RAT; the first is global memory
    control->rat = rat_op_find(field(word, 4, 6));
    control->is_acknowledged = field(word, 14, 1) && field(word, 62, 1);
    return is_plain && is_indexed && control->rat && !control->base && !field(word, 11, 2) &&
           has_dword_elements &&
           (control->rat->kind == RAT_STORE || control->mask == (1 << CHANNELS) - 1);
}

static bool decode_branch(Control *control, uint64_t word) {
    control->target = field(word, 0, 24);
    control->pops = field(word, 32, 3);
    control->length = field(word, 42, 6) + 1;
    // No condition but that the work-item is active, and no wait but for every write.
    return !field(word, 40, 2) && (control->kind != CONTROL_WAIT || !control->target);
}

// Whether it leaves alone the fields that change which work-items run, or the stack.
static bool keeps_wavefront(const Control *control, uint64_t word, unsigned address) {
    enum { VALID_PIXEL_MODE = 52, WHOLE_QUAD_MODE = 62 };
    ControlKind kind = control->kind;
    bool may_pop = kind == CONTROL_ALU || kind == CONTROL_JUMP || kind == CONTROL_PUSH ||
                   kind == CONTROL_ELSE || kind == CONTROL_POP;
    return (may_pop || !control->pops) &&
           (kind == CONTROL_ALU || !field(word, VALID_PIXEL_MODE, 1)) &&
           (kind >= CONTROL_EXPORT || !field(word, WHOLE_QUAD_MODE, 1)) &&
           (control->code != CODE_CALL_FS || !address);
}

static bool is_clause(const Control *control) {
    return control->kind == CONTROL_ALU || control->kind == CONTROL_FETCH;
}

// Sets `is_modelled` to whether each of its fields has a model.
static Control decode_control(Microcode *code, unsigned address, bool *is_modelled) {
    uint64_t word = control_word_at(code, address);
    bool is_alu = field(word, 61, 1);
    Control control = {.code = is_alu ? CODE_ALU_CLAUSE + field(word, 58, 4) : field(word, 54, 8)};
    control.op = control_op_find(code, control.code);
    control.kind = control.op ? control.op->kind : CONTROL_UNKNOWN;
    control.ends_program =
        is_cayman(code) ? control.kind == CONTROL_END : !is_alu && field(word, 53, 1);
    if (!control.op) {
        note_defect(code, address, NO_MODEL, "the control-flow opcode 0x%x", control.code & 0xff);
        return control;
    }
    bool is_plain = is_alu                           ? decode_alu_control(&control, word)
                    : control.kind >= CONTROL_EXPORT ? decode_output(&control, word)
                                                     : decode_branch(&control, word);
    // Whatever its other fields say. An ALU instruction among the control flow often reads as this.
    if (is_clause(&control) && control.target >= code->words)
        note_defect(code, address, BAD_CLAUSE, "the clause at %u lies past the end of the code",
                    control.target);
    bool waits = field(word, 63, 1) || control.kind == CONTROL_NOP;
    *is_modelled = is_plain && waits && keeps_wavefront(&control, word, address);
    return control;
}

// A field that has no model comes last, since it cannot make up for a missing end.
static void decode_controls(Microcode *code) {
    unsigned unmodelled = UINT_MAX;
    bool has_ended = false;
    for (unsigned address = 0, limit = code->words; address < limit && !has_ended; address++) {
        bool is_modelled = true;
        Control control = decode_control(code, address, &is_modelled);
        g_array_append_val(code->controls, control);
        unmodelled = is_modelled ? unmodelled : MIN(unmodelled, address);
        has_ended = control.ends_program;
        if (is_clause(&control))
            limit = MIN(limit, control.target);
    }
    if (!has_ended)
        note_defect(code, MAX(code->controls->len, 1) - 1, NO_END,
                    "the control flow runs on into a clause, or off the end of the code");
    if (unmodelled != UINT_MAX)
        note_defect(code, unmodelled, NO_MODEL, "this form of %s",
                    control_at(code, unmodelled)->op->name);
}

static void decode_clause(Microcode *code, unsigned address, bool *is_taken) {
    enum { MAX_FETCHES = 16 };
    Control *clause = control_at(code, address);
    bool is_alu = clause->kind == CONTROL_ALU;
    unsigned end = clause->target + (is_alu ? 1 : 2) * clause->length;
    bool fits = clause->target >= code->controls->len && end <= code->words;
    for (unsigned i = clause->target; fits && i < end; i++) {
        fits = !is_taken[i];
        is_taken[i] = true;
    }
    if (!fits)
        note_defect(code, address, BAD_CLAUSE,
                    "the clause at %u overlaps other code, or runs off its end", clause->target);
    else if (is_alu)
        decode_alu_clause(code, clause);
    else if (clause->target % 2 || clause->length > MAX_FETCHES)
        note_defect(code, address, BAD_CLAUSE,
                    "a fetch clause is not aligned to 128 bits, or has more than 16 fetches");
    else
        decode_fetch_clause(code, clause);
}

// Every wavefront passes every export, so their order in the program is what counts.
static void check_exports(Microcode *code) {
    const Control *last[EXPORT_TYPES + 1] = {0};
    FOR_EACH (Control, control, code->controls) {
        if (control->kind != CONTROL_EXPORT)
            continue;
        if (last[control->type] && last[control->type]->op->is_done)
            note_defect(code, control - control_at(code, 0), BAD_EXPORT,
                        "an export follows the one that is marked as the last of its type");
        last[control->type] = control;
    }
    for (unsigned type = 0; type < EXPORT_TYPES; type++)
        if (last[type] && !last[type]->op->is_done)
            note_defect(code, last[type] - control_at(code, 0), BAD_EXPORT,
                        "the last export of its type is not marked as that");
}

static bool reads_register(const Control *control) {
    bool reads = control->kind == CONTROL_RAT || control->kind == CONTROL_STREAM;
    for (unsigned i = 0; control->kind == CONTROL_EXPORT && i < CHANNELS; i++)
        reads |= control->swizzle[i] < CHANNELS;
    return reads;
}

Microcode *microcode_empty(Arena *arena, const Processor *chip) {
    Microcode code = {.arena = arena, chip, .controls = arena_array(arena, sizeof(Control))};
    return arena_copy(arena, &code, sizeof code);
}

Microcode *microcode_new(Arena *arena, const uint8_t *bytes, uint32_t size, const Processor *chip,
                         Resources resources) {
    Microcode *code = microcode_empty(arena, chip);
    code->resources = resources;
    code->bytes = bytes;
    code->words = size / WORD_BYTES;
    decode_controls(code);
    if (resources.registers > REGISTERS)
        note_defect(code, 0, UNDECLARED, "%u registers are declared, but there are only %u",
                    resources.registers, REGISTERS);
    bool *is_taken = ARENA_NEW(arena, bool, code->words + 1);
    for (unsigned address = 0; address < code->controls->len; address++) {
        const Control *control = control_at(code, address);
        if (is_clause(control))
            decode_clause(code, address, is_taken);
        if (reads_register(control))
            note_register(code, address, control->source);
        if (control->kind == CONTROL_RAT)
            note_register(code, address, control->index);
    }
    check_exports(code);
    if (!code->defect)
        follow_control(code);
    return code;
}
