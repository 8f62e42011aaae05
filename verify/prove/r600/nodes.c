// The nodes that LLVM's R600 backend makes, as its comments and its constant folding define them.
#include "verify/ir/dialect.h"
#include "verify/prove/r600/r600.h"

enum { NARROW_BITS = 24, HALF_BITS = 16 };

static Term modulo_width(Term amount) {
    return t_and(amount, t_like(amount, DWORD_BITS - 1));
}

static Term ones(Term count) {
    return t_offset(t_shl(t_like(count, 1), modulo_width(count)), -1);
}

static Term extend(const LaneUse *lane, Term a, unsigned width) {
    return t_extend(a, width, lane->use->meaning->variant);
}

// The field is moved to the top and back, unless it is there already.
static Term extract_field(LaneUse *lane) {
    Term (*shift)(Term, Term) = lane->use->meaning->variant ? t_ashr : t_lshr;
    Term a = lane->in[0], offset = modulo_width(lane->in[1]), width = modulo_width(lane->in[2]);
    Term size = t_like(a, DWORD_BITS), end = t_add(offset, width);
    Term field = t_ite(t_ult(end, size), shift(t_shl(a, t_sub(size, end)), t_sub(size, width)),
                       shift(a, offset));
    return t_ite(t_is_zero(width), width, field);
}

static Term insert_field(LaneUse *lane) {
    return t_xor(lane->in[2], t_and(lane->in[0], t_xor(lane->in[1], lane->in[2])));
}

static Term field_mask(LaneUse *lane) {
    return t_shl(ones(lane->in[0]), modulo_width(lane->in[1]));
}

// The bit above a sum, or for a variant a difference.
static Term carry(LaneUse *lane) {
    Term a = t_zext(lane->in[0], lane->width + 1), b = t_zext(lane->in[1], lane->width + 1);
    return t_zext(t_sign(lane->use->meaning->variant ? t_sub(a, b) : t_add(a, b)), lane->width);
}

static Term first_one(LaneUse *lane) {
    Term a = lane->in[0];
    return t_ite(t_is_zero(a), t_like(a, -1), lane->use->meaning->variant ? t_ctz(a) : t_clz(a));
}

static Term narrow_product(const LaneUse *lane, unsigned width) {
    return t_mul(extend(lane, t_slice(lane->in[0], 0, NARROW_BITS), width),
                 extend(lane, t_slice(lane->in[1], 0, NARROW_BITS), width));
}

static Term multiply_narrow(LaneUse *lane) {
    Term product = narrow_product(lane, lane->width);
    return lane->in[2] ? t_add(product, lane->in[2]) : product;
}

static Term multiply_narrow_high(LaneUse *lane) {
    return t_slice(narrow_product(lane, 2 * DWORD_BITS), DWORD_BITS, DWORD_BITS);
}

// A float that the source's arithmetic takes or gives.
static Term noted(const LaneUse *lane, Term value) {
    if (!lane->use->pattern->defined)
        g_ptr_array_add(lane->use->pattern->rule_run->floats, (void *)value);
    return value;
}

// The second operand, unless the comparison holds.
static Term extreme_legacy(LaneUse *lane) {
    Term a = noted(lane, lane->in[0]), b = noted(lane, lane->in[1]);
    return t_ite(lane->use->meaning->variant ? t_flt(b, a) : t_flt(a, b), a, b);
}

static Term multiply_add(LaneUse *lane) {
    Term product = noted(lane, t_fmul(noted(lane, lane->in[0]), noted(lane, lane->in[1])));
    return noted(lane, t_fadd(product, noted(lane, lane->in[2])));
}

static Term fraction(LaneUse *lane) {
    return noted(lane, t_fsub(noted(lane, lane->in[0]), t_fround(lane->in[0], ROUND_DOWN)));
}

static Term to_half(LaneUse *lane) {
    return t_zext(t_fresize(noted(lane, lane->in[0]), HALF_BITS), lane->width);
}

static Term from_half(LaneUse *lane) {
    return t_fresize(t_zext(lane->in[0], HALF_BITS), lane->width);
}

// The chip has no exact division, and nobody expects one of it.
static Term divide(LaneUse *lane) {
    Term error = rule_run_unread(lane->use->pattern->rule_run, "how far off a division may be",
                                 NULL, NULL, APPROXIMATION_BITS);
    return t_add(lane_arithmetic(lane), t_sext(error, lane->width));
}

// A node that stands for an approximate instruction, which `operation` names.
static const NodeValue *as_instruction(const Use *use) {
    RuleRun *rule_run = use->pattern->rule_run;
    const PatternNode *node = use->node;
    Term in[2 * CHANNELS], poison = t_bool(rule_run->terms, false);
    for (unsigned i = 0; i < node->child_count; i++) {
        if (type_size(use->in[i]->type) != DWORD_BITS)
            return rule_run_refuse(rule_run, "%s with these types", node->opcode);
        in[i] = value_bits(use->in[i]);
        poison = t_or(poison, use->in[i]->lanes[0].poison);
    }
    rule_run_assume(rule_run, "%s means what %s does", node->opcode, use->meaning->operation);
    NodeValue *value = value_blank(rule_run->terms, node->type);
    const AluOp *op = alu_op_named(use->meaning->operation);
    value->lanes[0] = lane_poisoned(
        r600_compute(rule_run, use->pattern->side, op, in, node->child_count, 0), poison);
    return value;
}

// `operation` combines the old value with the last operand. Without one, that is exchanged for it.
static const NodeValue *update(const Use *use) {
    RuleRun *rule_run = use->pattern->rule_run;
    const PatternNode *node = use->node;
    if (type_size(node->type) != DWORD_BITS)
        return rule_run_refuse(rule_run, "%s with these types", node->opcode);
    MemoryAccess memory_access = r600_touch(value_bits(use->in[0]), DWORD);
    memory_access.is_atomic = true;
    pattern_undefined_if(use->pattern, t_not(t_is_zero(t_slice(memory_access.address, 0, 2))));
    Term old = side_load(rule_run, use->pattern->side, memory_access);
    Term value = value_bits(use->in[node->child_count - 1]);
    if (node->child_count == 3)
        value = t_ite(t_eq(old, value_bits(use->in[1])), value, old);
    else if (use->meaning->operation)
        value = arith_apply(&(Arith){use->pattern->chooser, .in = {old, value}},
                            operation_find(use->meaning->operation));
    r600_store(use->pattern->side, memory_access, value);
    return value_scalar(old, FORM_REGISTER);
}

static const NodeValue *store_masked(const Use *use) {
    r600_store_masked(use->pattern->rule_run, use->pattern->side, use->in[0],
                      value_bits(use->in[1]));
    return NULL;
}

// The lowering numbers only these two.
static const NodeValue *sample(const Use *use) {
    static const char *const KINDS[] = {"TEX_SAMPLE", "TEX_SAMPLE_C"};
    RuleRun *rule_run = use->pattern->rule_run;
    Term kind = value_bits(use->in[0]);
    if (!t_is_const(kind) || t_value(kind) >= G_N_ELEMENTS(KINDS))
        return rule_run_refuse(rule_run, "a kind of TEXTURE_FETCH that no intrinsic is lowered to");
    return value_recast(r600_sample(rule_run, KINDS[t_value(kind)], use->in[1], use->in + 2),
                        use->node->type);
}

static const NodeValue *export(const Use *use) {
    r600_export(use->pattern->rule_run, use->pattern->side, use->in);
    return NULL;
}

// A node, and the intrinsic of the later GPUs that shares its rules.
#define BOTH(node, intrinsic, ...)                                                                 \
    {.opcode = "AMDGPUISD::" node, __VA_ARGS__}, {                                                 \
        .opcode = "int_amdgcn_" intrinsic, __VA_ARGS__                                             \
    }
#define NAMES(instruction) .operation = (instruction), .whole = as_instruction

// clang-format off
const NodeMeaning R600_NODES[] = {
    BOTH("BFE_U32",   "ubfe",      3, extract_field),
    BOTH("BFE_I32",   "sbfe",      3, extract_field, .variant = true),
    BOTH("MUL_U24",   "mul_u24",   2, multiply_narrow),
    BOTH("MUL_I24",   "mul_i24",   2, multiply_narrow, .variant = true),
    BOTH("MULHI_U24", "mulhi_u24", 2, multiply_narrow_high),
    BOTH("MULHI_I24", "mulhi_i24", 2, multiply_narrow_high, .variant = true),
    BOTH("FRACT",     "fract",     1, fraction),
    BOTH("RCP",       "rcp",       1, NAMES("RECIP_IEEE")),
    BOTH("RSQ",       "rsq",       1, NAMES("RECIPSQRT_IEEE")),
    BOTH("RSQ_CLAMP", "rsq_clamp", 1, NAMES("RECIPSQRT_CLAMPED")),
    BOTH("EXP",       "exp2",      1, NAMES("EXP_IEEE")),
    BOTH("LOG",       "log",       1, NAMES("LOG_IEEE")),
    {"AMDGPUISD::SIN_HW", 1, NAMES("SIN")},
    {"AMDGPUISD::COS_HW", 1, NAMES("COS")},
    {"AMDGPUISD::URECIP", 1, NAMES("RECIP_UINT")},
    {"AMDGPUISD::DOT4",   8, NAMES("DOT4")},
    {.opcode = "AMDGPUISD::BFI",         3, insert_field},
    {.opcode = "AMDGPUISD::BFM",         2, field_mask},
    {.opcode = "AMDGPUISD::CARRY",       2, carry},
    {.opcode = "AMDGPUISD::BORROW",      2, carry, .variant = true},
    {.opcode = "AMDGPUISD::FFBH_U32",    1, first_one},
    {.opcode = "AMDGPUISD::FFBL_B32",    1, first_one, .variant = true},
    {.opcode = "AMDGPUISD::MAD_U24",     3, multiply_narrow},
    {.opcode = "AMDGPUISD::MAD_I24",     3, multiply_narrow, .variant = true},
    {.opcode = "AMDGPUISD::FMIN_LEGACY", 2, extreme_legacy},
    {.opcode = "AMDGPUISD::FMAX_LEGACY", 2, extreme_legacy, .variant = true},
    BOTH("FMAD_FTZ", "fmad_ftz", 3, multiply_add),
    {.opcode = "AMDGPUISD::FP_TO_FP16",  1, to_half},
    {.opcode = "ISD::FDIV",              2, divide, "fdiv"},
    {.opcode = "ISD::FMAD",              3, multiply_add},
    {.opcode = "ISD::FP16_TO_FP",        1, from_half},
    {"AMDGPUISD::DWORDADDR",      1, .whole = use_first_operand},
    {"AMDGPUISD::CONST_DATA_PTR", 1, .whole = use_first_operand},
    {"AMDGPUISD::STORE_MSKOR",    2, .whole = store_masked},
    {"AMDGPUISD::TEXTURE_FETCH",  2 + SAMPLE_SETTINGS, .whole = sample},
    {"AMDGPUISD::R600_EXPORT",    7, .whole = export},
    {"ISD::ATOMIC_SWAP",      2, .whole = update},
    {"ISD::ATOMIC_CMP_SWAP",  3, .whole = update},
    {"ISD::ATOMIC_LOAD_ADD",  2, .operation = "add",  .whole = update},
    {"ISD::ATOMIC_LOAD_SUB",  2, .operation = "sub",  .whole = update},
    {"ISD::ATOMIC_LOAD_AND",  2, .operation = "and",  .whole = update},
    {"ISD::ATOMIC_LOAD_OR",   2, .operation = "or",   .whole = update},
    {"ISD::ATOMIC_LOAD_XOR",  2, .operation = "xor",  .whole = update},
    {"ISD::ATOMIC_LOAD_MIN",  2, .operation = "smin", .whole = update},
    {"ISD::ATOMIC_LOAD_MAX",  2, .operation = "smax", .whole = update},
    {"ISD::ATOMIC_LOAD_UMIN", 2, .operation = "umin", .whole = update},
    {"ISD::ATOMIC_LOAD_UMAX", 2, .operation = "umax", .whole = update},
    {0},
};
// clang-format on

// It splits an address into a register and an offset, which the fetch adds again.
const ComplexMeaning R600_COMPLEX_PATTERNS[] = {
    {"SelectADDRVTX_READ", FORM_REGISTER, .alignment = 1},
    {0},
};
