// Writes a function's words: the control flow, and after it the clauses.
#include "backend/native/r600/emit/clauses.h"

enum { WORD_BYTES = 8, FUNCTION_ALIGNMENT = 256 };
enum { SOURCE_WINDOWS = 128, SOURCE_LITERAL = 253 };
enum { SELECT_ZERO = 4, SELECT_ONE, SELECT_MASKED = 7 };
enum { OP3_LDS = 0x11, CAYMAN_STORE_DWORD = 20, FORMAT_CONSTANT = 0x23 };
enum {
    CF_TEXTURE_CLAUSE = 0x01,
    CF_ALU_CLAUSE = 0x08,
    CF_CAYMAN_END = 0x20,
    CF_MEM_RAT = 0x56,
    CF_MEM_RAT_CACHELESS,
};

// The kind of an export's source that is masked.
static const OperandKind NO_SOURCE = AS_BLOCK;

static const uint8_t CONTROL_CODES[] = {
    [CONTROL_PUSH] = 0x0b,     [CONTROL_JUMP] = 0x0a,  [CONTROL_ELSE] = 0x0d,
    [CONTROL_POP] = 0x0e,      [CONTROL_BREAK] = 0x09, [CONTROL_LOOP_START] = 0x06,
    [CONTROL_LOOP_END] = 0x05, [CONTROL_END] = 0x00,   [CONTROL_CALL_FETCH_SHADER] = 0x13,
};

static uint64_t at_bit(unsigned low, uint64_t value) {
    return value << low;
}

static void append_word(const Dag *d, uint64_t word) {
    word = GUINT64_TO_LE(word);
    g_string_append_len(d->c->output, (const char *)&word, sizeof word);
}

static uint64_t encode_source(const ScheduledClause *clause, const ScheduledGroup *group,
                              const InstOperand *source) {
    static const uint8_t SPECIAL[] = {[QUEUE - UNIT_COUNT] = 221,
                                      [ENGINE_ID - UNIT_COUNT] = 233,
                                      [WAVEFRONT_ID - UNIT_COUNT] = 231};
    unsigned select = r600_inline_constant(source), channel = 0;
    if (is_unit(source, CONSTANT_BUFFER)) {
        unsigned dword =
            r600_window_index(clause, source) * WINDOW_DWORDS + source->number % WINDOW_DWORDS;
        select = SOURCE_WINDOWS + dword / CHANNELS;
        channel = dword % CHANNELS;
    } else if (source->kind == IN_REGISTER && source->reg >= UNIT_COUNT) {
        select = SPECIAL[source->reg - UNIT_COUNT];
    } else if (source->kind == IN_REGISTER) {
        select = source->reg / CHANNELS;
        channel = source->reg % CHANNELS;
    } else if (!select) {
        select = SOURCE_LITERAL;
        channel = r600_literal_index(group, source);
    }
    return select | at_bit(9, !!(source->modifiers & RELATIVE)) | at_bit(10, channel) |
           at_bit(12, source->modifiers & NEGATED);
}

static uint64_t encode_lane(const ScheduledClause *clause, const ScheduledGroup *group,
                            const AluSlot *lane) {
    static const unsigned SOURCE_BITS[] = {0, 13, 32};
    const R600Traits *traits = traits_of(lane->inst);
    uint64_t word = at_bit(50, lane->bank_swizzle) | at_bit(61, lane->channel);
    for (unsigned i = 0; i < MIN(lane->count, G_N_ELEMENTS(SOURCE_BITS)); i++)
        word |= at_bit(SOURCE_BITS[i], encode_source(clause, group, lane->sources[i])) |
                at_bit(32 + i, !!(lane->sources[i]->modifiers & ABSOLUTE));
    if (lane->result)
        word |= at_bit(53, lane->result->reg / CHANNELS) |
                at_bit(60, !!(lane->result->modifiers & RELATIVE)) |
                at_bit(63, !!(lane->result->modifiers & CLAMPED));
    if (traits->form == FORM_LDS)
        return word | at_bit(45, OP3_LDS) | at_bit(53, traits->code);
    if (traits->form == FORM_OP3)
        return word | at_bit(45, traits->code);
    unsigned code =
        traits->units[0] == TWO_UNITS ? traits->code >> 8 * lane->channel & 0xff : traits->code;
    return word | at_bit(34, lane->inst->opcode->is_branch) | at_bit(36, lane->result != NULL) |
           at_bit(39, code);
}

static void append_group(const Dag *d, const ScheduledClause *clause, const ScheduledGroup *group) {
    unsigned left = group->lane_count;
    for (const AluSlot *lane = group->slots; lane < group->slots + SLOTS; lane++)
        if (lane->inst)
            append_word(d, encode_lane(clause, group, lane) | at_bit(31, !--left));
    uint32_t literals[CHANNELS] = {0};
    for (unsigned i = 0; i < group->literal_count; i++) {
        literals[i] = group->literals[i]->number;
        if (group->literals[i]->kind == AS_SYMBOL)
            r600_add_reference(d->c, d->c->output->len + DWORD * i, group->literals[i]);
    }
    for (unsigned i = 0; i < group->literal_count; i += 2)
        append_word(d, literals[i] | at_bit(32, literals[i + 1]));
}

// The register that some of `count` operands share.
static unsigned register_of(const InstOperand *operands, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (operands[i].kind == IN_REGISTER)
            return operands[i].reg / CHANNELS;
    return 0;
}

// For each of four sources, its channel or its constant.
static uint64_t source_swizzle(const InstOperand *sources) {
    uint64_t swizzle = 0;
    for (unsigned i = 0; i < CHANNELS; i++)
        swizzle |= at_bit(3 * i, sources[i].kind == IN_REGISTER   ? sources[i].reg % CHANNELS
                                 : sources[i].kind == NO_SOURCE   ? SELECT_MASKED
                                 : sources[i].number == FLOAT_ONE ? SELECT_ONE
                                                                  : SELECT_ZERO);
    return swizzle;
}

// The register, and for each of its channels the result that it takes.
static uint64_t fetch_target(const Inst *inst) {
    uint64_t swizzle = low_bits(3 * CHANNELS);
    for (unsigned i = 0; i < inst->opcode->output_count; i++)
        if (inst->operands[i].kind == IN_REGISTER)
            swizzle ^= at_bit(3 * (inst->operands[i].reg % CHANNELS), SELECT_MASKED ^ i);
    return at_bit(32, register_of(inst->operands, inst->opcode->output_count)) |
           at_bit(41, swizzle);
}

static void append_vertex_fetch(const Dag *d, Inst *inst) {
    enum { NO_INDEX_OFFSET = 2, NUMBER_INTEGER = 1, NUMBER_SCALED, FORMAT_8 = 1, FORMAT_16 = 5 };
    const InstOperand *in = sources_of(inst);
    unsigned format = traits_of(inst)->code;
    unsigned bytes = format == FORMAT_8    ? 1
                     : format == FORMAT_16 ? 2
                                           : DWORD * inst->opcode->output_count;
    bool is_mega = !program_of(d)->is_cayman, is_constant = format == FORMAT_CONSTANT;
    append_word(d, at_bit(5, NO_INDEX_OFFSET) | at_bit(8, in[2].number) |
                       at_bit(16, in->reg / CHANNELS) | at_bit(24, in->reg % CHANNELS) |
                       at_bit(26, is_mega ? bytes : 0) | fetch_target(inst) | at_bit(54, format) |
                       at_bit(60, is_constant ? NUMBER_SCALED : NUMBER_INTEGER) |
                       at_bit(62, is_constant) | at_bit(63, is_constant));
    append_word(d, in[1].number | at_bit(19, is_mega));
}

static void append_texture(const Dag *d, Inst *inst) {
    const InstOperand *in = sources_of(inst);
    uint64_t settings = in[CHANNELS].number;
    append_word(d, traits_of(inst)->code | at_bit(8, settings >> 15 & 0xff) |
                       at_bit(16, register_of(in, CHANNELS)) | fetch_target(inst) |
                       at_bit(60, settings >> 28));
    append_word(d, (settings & low_bits(15)) | at_bit(15, settings >> 23 & 0x1f) |
                       at_bit(20, source_swizzle(in)));
}

static uint64_t encode_output(const R600Function *program, const ScheduledControl *control) {
    enum { INDEXED_WRITE = 1, VECTOR_ELEMENTS = 3, ANY_ARRAY_SIZE = 0xfff, RETURNING = 0x20 };
    Inst *inst = control->clause->insts.items[0];
    const R600Traits *traits = traits_of(inst);
    if (traits->form == FORM_WAIT)
        return at_bit(54, traits->code);
    const InstOperand *in = inst->operands;
    unsigned count = strcspn(traits->vectors, " "), mask = 0;
    for (unsigned i = 0; i < count; i++)
        mask |= in[i].kind == IN_REGISTER ? 1 << in[i].reg % CHANNELS : 0;
    uint64_t word = at_bit(15, register_of(in, count));
    if (traits->form == FORM_EXPORT)
        return word | in[count].number | at_bit(13, in[count + 1].number) |
               at_bit(30, VECTOR_ELEMENTS) | at_bit(32, source_swizzle(in)) |
               at_bit(54, traits->code + control->is_done);
    if (traits->form == FORM_STREAM)
        return word | in[count].number | at_bit(32, ANY_ARRAY_SIZE) | at_bit(44, mask) |
               at_bit(54, traits->code + in[count + 1].number);
    bool is_plain = traits->form == FORM_STORE, is_acknowledged = traits->code & RETURNING;
    word |= at_bit(14, is_acknowledged) | at_bit(62, is_acknowledged);
    return word | at_bit(4, is_plain && program->is_cayman ? CAYMAN_STORE_DWORD : traits->code) |
           at_bit(13, INDEXED_WRITE) | at_bit(23, in[count].reg / CHANNELS) |
           at_bit(44, is_plain ? mask : low_bits(CHANNELS)) |
           at_bit(54, is_plain ? CF_MEM_RAT_CACHELESS : CF_MEM_RAT);
}

static uint64_t encode_control(const R600Function *program, const ScheduledControl *control) {
    enum { LOCK_TWO_LINES = 2, BUFFER_WINDOWS = BUFFER_BYTES / DWORD / WINDOW_DWORDS };
    const ScheduledClause *clause = control->clause;
    uint64_t word = at_bit(63, true) | at_bit(53, control->ends_program) | control->target;
    if (!clause)
        return word | at_bit(32, control->pops) |
               at_bit(54, control->kind == CONTROL_END && program->is_cayman
                              ? CF_CAYMAN_END
                              : CONTROL_CODES[control->kind]);
    if (clause->kind == CLAUSE_OUTPUT)
        return word | encode_output(program, control);
    if (clause->kind == CLAUSE_FETCH)
        return word | at_bit(42, clause->insts.count - 1) | at_bit(54, CF_TEXTURE_CLAUSE);
    for (unsigned i = 0; i < clause->window_count; i++)
        word |= at_bit(22 + 4 * i, clause->windows[i] / BUFFER_WINDOWS) |
                at_bit(30 + 2 * i, LOCK_TWO_LINES) |
                at_bit(34 + 8 * i, clause->windows[i] % BUFFER_WINDOWS * LOCK_TWO_LINES);
    return word | at_bit(50, clause->words - 1) | at_bit(58, CF_ALU_CLAUSE + control->pushes);
}

static bool is_output_control(const ScheduledControl *control) {
    return control->clause && control->clause->kind == CLAUSE_OUTPUT;
}

// Every wavefront must pass the last export of each type. If a jump may skip that one, another that
// writes nothing follows it.
static void mark_last_exports(Dag *d) {
    R600Function *program = program_of(d);
    for (unsigned type = 0; type < EXPORT_TYPES; type++) {
        ScheduledControl *last = NULL;
        LIST_EACH (control, program->controls) {
            const Inst *inst = is_output_control(control) ? control->clause->insts.items[0] : NULL;
            if (inst && traits_of(inst)->form == FORM_EXPORT &&
                inst->operands[CHANNELS + 1].number == type)
                last = control;
        }
        if (!last || (last->is_done = !last->is_nested))
            continue;
        Inst *empty =
            inst_new(d, opcode_named(d, "EXPORT"), last->clause->insts.items[0]->operands);
        for (unsigned i = 0; i < CHANNELS; i++)
            empty->operands[i].kind = NO_SOURCE;
        ScheduledClause *clause = arena_copy(d->arena, &(ScheduledClause){.kind = CLAUSE_OUTPUT},
                                             sizeof(ScheduledClause));
        LIST_ADD(d->arena, clause->insts, empty);
        LIST_ADD(d->arena, program->controls,
                 (ScheduledControl){CONTROL_CLAUSE, clause, .is_done = true});
    }
}

// Before Cayman, a store or an export can itself end the program.
static void mark_end(Dag *d) {
    R600Function *program = program_of(d);
    unsigned count = program->controls.count;
    if (program->is_cayman || !count || !is_output_control(&program->controls.items[count - 1]))
        LIST_ADD(d->arena, program->controls, (ScheduledControl){.kind = CONTROL_END});
    program->controls.items[program->controls.count - 1].ends_program = !program->is_cayman;
}

void r600_encode(Dag *d) {
    R600Function *program = program_of(d);
    GString *out = d->c->output;
    mark_last_exports(d);
    mark_end(d);
    size_t padding = -out->len % FUNCTION_ALIGNMENT, start = out->len + padding;
    for (size_t i = 0; i < padding / WORD_BYTES + program->controls.count; i++)
        append_word(d, 0);
    LIST_EACH (control, program->controls) {
        const ScheduledClause *clause = control->clause;
        if (clause && clause->kind == CLAUSE_FETCH && out->len % (2 * WORD_BYTES))
            append_word(d, 0);
        if (clause && clause->kind != CLAUSE_OUTPUT) {
            control->target = (out->len - start) / WORD_BYTES;
            LIST_EACH (group, clause->groups)
                append_group(d, clause, group);
            LIST_EACH (inst, clause->insts)
                (traits_of(*inst)->form == FORM_FETCH ? append_vertex_fetch
                                                      : append_texture)(d, *inst);
        }
        uint64_t word = GUINT64_TO_LE(encode_control(program, control));
        memcpy(out->str + start + WORD_BYTES * (control - program->controls.items), &word,
               sizeof word);
    }
    if (out->len - start > WORD_BYTES << 22)
        compilation_decline(d->c, "more than 32 MiB of code");
    r600_add_function(d, start);
}
