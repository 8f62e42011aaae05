// R600 and R700 have a part of Evergreen's instructions, with other opcodes and some fields in
// other places. Their words are rewritten as Evergreen's, so that one decoder serves all.
#include "verify/r600/code/decoder.h"

typedef struct Renumbered {
    const char *name;
    unsigned code;
} Renumbered;

// clang-format off
static const Renumbered RENUMBERED[] = {
    {"MOVA_INT", 0x18}, {"DOT4", 0x50}, {"CUBE", 0x52}, {"EXP_IEEE", 0x61}, {"LOG_IEEE", 0x63},
    {"RECIP_CLAMPED", 0x64}, {"RECIP_IEEE", 0x66}, {"RECIPSQRT_CLAMPED", 0x67},
    {"RECIPSQRT_IEEE", 0x69}, {"SQRT_IEEE", 0x6a}, {"FLT_TO_INT", 0x6b}, {"INT_TO_FLT", 0x6c},
    {"UINT_TO_FLT", 0x6d}, {"SIN", 0x6e}, {"COS", 0x6f}, {"ASHR_INT", 0x70}, {"LSHR_INT", 0x71},
    {"LSHL_INT", 0x72}, {"MULLO_INT", 0x73}, {"MULHI_INT", 0x74}, {"MULLO_UINT", 0x75},
    {"MULHI_UINT", 0x76}, {"RECIP_UINT", 0x78}, {"FLT_TO_UINT", 0x79},
    {"MULADD", CODE_OP3 + 0x10}, {"MULADD_IEEE", CODE_OP3 + 0x14}, {"CNDE", CODE_OP3 + 0x18},
    {"CNDGT", CODE_OP3 + 0x19}, {"CNDGE", CODE_OP3 + 0x1a}, {"CNDE_INT", CODE_OP3 + 0x1c},
    {"CNDGT_INT", CODE_OP3 + 0x1d}, {"CNDGE_INT", CODE_OP3 + 0x1e},
};
// clang-format on

static uint64_t with_field(uint64_t word, unsigned low, unsigned width, uint64_t value) {
    return word ^ (field(word, low, width) ^ value) << low;
}

static bool is_shift(const AluOp *op) {
    return op->binary == t_shl || op->binary == t_lshr || op->binary == t_ashr;
}

static const AluOp *find_alu_op(unsigned code) {
    enum { SHARED_CODES = 0x50 };
    for (size_t i = 0; i < G_N_ELEMENTS(RENUMBERED); i++)
        if (RENUMBERED[i].code == code)
            return alu_op_named(RENUMBERED[i].name);
    const AluOp *op = code < SHARED_CODES ? alu_op_find(code) : NULL;
    return op && !is_shift(op) ? op : NULL;
}

Units earlier_units(const Microcode *code, const AluOp *op) {
    bool is_trans =
        g_str_equal(op->name, "FLT_TO_INT") || (is_shift(op) && code->chip->isa == ISA_R600);
    return is_trans ? UNITS_TRANS : op->evergreen;
}

uint64_t alu_word_at(Microcode *code, unsigned address) {
    uint64_t word = word_at(code, address);
    if (!is_before_evergreen(code))
        return word;
    bool is_op3 = field(word, 47, 3);
    if (!is_op3 && code->chip->isa == ISA_R600) {
        if (field(word, 37, 1))
            note_defect(code, address, NO_MODEL, "FOG_MERGE");
        word = with_field(word, 37, 13, field(word, 38, 12));
    }
    unsigned opcode = is_op3 ? CODE_OP3 + field(word, 45, 5) : field(word, 39, 8);
    const AluOp *op = find_alu_op(opcode);
    if (!op)
        note_defect(code, address, NO_MODEL, "the ALU opcode 0x%x", opcode);
    // Evergreen has neither of these.
    unsigned later = op ? op->code % CODE_OP3 : is_op3 ? 0x0b : 0xff;
    return is_op3 ? with_field(word, 45, 5, later) : with_field(word, 39, 8, later);
}

uint64_t control_word_at(Microcode *code, unsigned address) {
    enum { FIRST_STREAM = 0x20, EXPORT = 0x27, LATER_EXPORT = 0x53, NONE = 0xff };
    uint64_t word = word_at(code, address);
    if (!is_before_evergreen(code) || field(word, 61, 1))
        return word;
    unsigned opcode = field(word, 55, 7), later = NONE;
    if (opcode <= CODE_CALL_FS)
        later = opcode;
    else if (opcode - FIRST_STREAM < STREAM_BUFFERS)
        later = opcode - FIRST_STREAM + CODE_STREAM;
    else if (opcode - EXPORT < 2)
        later = opcode - EXPORT + LATER_EXPORT;
    bool is_output = opcode >= FIRST_STREAM;
    // Whole-quad and valid-pixel mode, and an address that Evergreen has no room for.
    if (later == NONE || field(word, 62, 1) || field(word, 54, 1) ||
        (!is_output && field(word, 24, 8)))
        note_defect(code, address, NO_MODEL, "this form of the control-flow opcode 0x%x", opcode);
    // R700 has a fourth bit for the length of a clause.
    unsigned length = code->chip->isa == ISA_R700 ? field(word, 51, 1) : 0;
    word =
        is_output ? with_field(word, 48, 5, field(word, 49, 4)) : with_field(word, 45, 8, length);
    return with_field(word, 54, 8, later);
}
