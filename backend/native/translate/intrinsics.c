// The intrinsics that mean the same on every target.
#include "backend/native/select/selector.h"
#include "backend/native/translate/translator.h"

typedef struct Intrinsic Intrinsic;
typedef struct Use {
    Translator *t;
    Dag *d;
    LLVMValueRef call;
    const Intrinsic *row;
} Use;

struct Intrinsic {
    const char *name;
    Datum (*whole)(const Use *use);
    // One lane's result, from its operands. It may set `in[0]` to a second result.
    DagValue *(*lane)(const Use *use, DagValue **in);
    DagOp op;
    unsigned count; // of operands that are values
    bool is_signed;
};

static Datum nothing(G_GNUC_UNUSED const Use *use) {
    return (Datum){0};
}

static Datum first_operand(const Use *use) {
    return operand_datum(use->t, use->call, 0);
}

static Datum as_operation(const Use *use) {
    Datum in[MAX_INPUTS];
    for (unsigned i = 0; i < use->row->count; i++)
        in[i] = operand_datum(use->t, use->call, i);
    return datum_map(use->d, (DagValue){.op = use->row->op, lane_mode_of(use->t, use->call)}, in,
                     use->row->count);
}

static Datum by_lanes(const Use *use) {
    Datum in[MAX_INPUTS] = {0};
    for (unsigned i = 0; i < use->row->count; i++)
        in[i] = operand_lanes(use->t, use->call, i);
    Datum result = datum_new(use->d, form_of(use->t, LLVMTypeOf(use->call))->count);
    for (unsigned k = 0; k < in[0].count; k++) {
        DagValue *lane[MAX_INPUTS] = {0};
        for (unsigned i = 0; i < use->row->count; i++)
            lane[i] = in[i].at[k];
        result.at[k] = use->row->lane(use, lane);
        if (result.count > in[0].count)
            result.at[in[0].count + k] = lane[0];
    }
    return result;
}

static Datum reduction(const Use *use) {
    Datum lanes =
        long_halve(use->d, use->row->op, operand_lanes(use->t, use->call, use->row->count - 1));
    DagValue *total = use->row->count > 1 ? operand_scalar(use->t, use->call, 0) : NULL;
    for (unsigned i = 0; i < lanes.count; i++)
        total = total ? binary(use->d, use->row->op, total, lanes.at[i]) : lanes.at[i];
    return datum_single(use->d, total);
}

// LLVM's verifier reads only the low bits of the index. Lanes beyond the vector are poison.
static unsigned first_of_part(const Use *use, unsigned operand, unsigned last) {
    return MIN((uint64_t)operand_scalar(use->t, use->call, operand)->number, last);
}

static Datum extract_lanes(const Use *use) {
    Datum lanes = operand_lanes(use->t, use->call, 0);
    unsigned count = form_of(use->t, LLVMTypeOf(use->call))->count;
    return (Datum){lanes.at + first_of_part(use, 1, lanes.count - count), count};
}

static Datum insert_lanes(const Use *use) {
    Datum whole = operand_lanes(use->t, use->call, 0), part = operand_lanes(use->t, use->call, 1);
    whole.at = arena_copy(use->d->arena, whole.at, whole.count * sizeof(DagValue *));
    memcpy(whole.at + first_of_part(use, 2, whole.count - part.count), part.at,
           part.count * sizeof(DagValue *));
    return whole;
}

unsigned stated_alignment(LLVMValueRef call, unsigned index) {
    LLVMAttributeRef attribute = attribute_at(call, index + 1, "align");
    return attribute ? MIN(LLVMGetEnumAttributeValue(attribute), 8) : 1;
}

static Datum transfer(const Use *use) {
    DagValue *in[4];
    for (unsigned i = 0; i < G_N_ELEMENTS(in); i++)
        in[i] = operand_scalar(use->t, use->call, i);
    unsigned alignment = stated_alignment(use->call, 0);
    if (in[1]->mode == POINTER)
        alignment = MIN(alignment, stated_alignment(use->call, 1));
    translate_transfer(use->d, use->row->name, in[0], in[1], in[2], alignment, in[3]->number);
    return (Datum){0};
}

static Datum trap(const Use *use) {
    use->t->c->target->trap(use->d);
    return (Datum){0};
}

static Datum is_constant_answer(const Use *use) {
    bool answer = LLVMIsAConstantInt(LLVMGetOperand(use->call, 0));
    return datum_single(use->d, constant(use->d, I1, answer));
}

static Datum unknown_size(const Use *use) {
    bool wants_least = operand_scalar(use->t, use->call, 1)->number;
    return datum_single(use->d, constant(use->d, lane_mode_of(use->t, use->call), wants_least - 1));
}

static Datum relative_load(const Use *use) {
    Dag *d = use->d;
    DagValue *base = operand_scalar(use->t, use->call, 0);
    DagValue *offset = resized(d, OP_SIGN_EXTEND, POINTER, operand_scalar(use->t, use->call, 1));
    offset = load_scalar(d, binary(d, OP_ADD, base, offset), 4, (DagAccess){.mode = I32});
    return datum_single(d, binary(d, OP_ADD, base, offset));
}

static DagValue *mask_pointer(const Use *use, DagValue **in) {
    return binary(use->d, OP_AND, in[0], in[1]);
}

static DagValue *funnel(const Use *use, DagValue **in) {
    Dag *d = use->d;
    Mode mode = in[0]->mode;
    DagValue *amount = resized(d, OP_ZERO_EXTEND, is_one_bit(mode) ? I32 : MAX(mode, I32), in[2]);
    amount = is_constant(amount) && mode <= I64 ? constant(d, I32, unsigned_number(amount) % mode)
                                                : with_number(d, OP_UREM, amount, mode);
    return dag_build(d, (DagValue){use->row->op, mode,
                                   .in = {in[0], in[1], resized(d, OP_ZERO_EXTEND, I32, amount)}});
}

static DagValue *sum_with_overflow(const Use *use, DagValue **in) {
    Dag *d = use->d;
    bool adds = use->row->op == OP_ADD;
    DagValue *result = binary(d, use->row->op, in[0], in[1]);
    if (use->row->is_signed) {
        DagValue *falls = compared(d, LESS, result, in[0]);
        in[0] = binary(d, OP_XOR, falls, compared_to(d, adds ? LESS : GREATER, in[1], 0));
    } else {
        in[0] = compared(d, UNSIGNED | LESS, adds ? result : in[0], adds ? in[0] : in[1]);
    }
    return result;
}

static DagValue *product_with_overflow(const Use *use, DagValue **in) {
    Dag *d = use->d;
    DagOp extension = use->row->is_signed ? OP_SIGN_EXTEND : OP_ZERO_EXTEND;
    Mode mode = in[0]->mode;
    DagValue *a = convert(d, extension, 2 * mode, in[0]);
    DagValue *wide = binary(d, OP_MUL, a, convert(d, extension, 2 * mode, in[1]));
    DagValue *result = convert(d, OP_TRUNCATE, mode, wide);
    in[0] = compared(d, UNEQUAL, wide, convert(d, extension, 2 * mode, result));
    return result;
}

// The exact result is found at a width that holds it, and rounded down.
static DagValue *fixed_point(const Use *use, DagValue **in) {
    Dag *d = use->d;
    bool is_signed = use->row->is_signed;
    Mode mode = in[0]->mode, wide = 2 * mode;
    DagOp extension = is_signed ? OP_SIGN_EXTEND : OP_ZERO_EXTEND;
    unsigned scale = operand_scalar(use->t, use->call, 2)->number;
    DagValue *a = convert(d, extension, wide, in[0]), *b = convert(d, extension, wide, in[1]),
             *exact;
    if (use->row->op == OP_MUL) {
        exact = shifted(d, is_signed ? OP_SRA : OP_SRL, binary(d, OP_MUL, a, b), scale);
    } else {
        a = shifted(d, OP_SHL, a, scale);
        exact = binary(d, use->row->op, a, b);
    }
    if (use->row->op == OP_SDIV) {
        DagValue *is_inexact = compared(d, UNEQUAL, binary(d, OP_MUL, exact, b), a);
        DagValue *is_negative = compared_to(d, LESS, binary(d, OP_XOR, a, b), 0);
        exact =
            binary(d, OP_SUB, exact,
                   convert(d, OP_ZERO_EXTEND, wide, binary(d, OP_AND, is_inexact, is_negative)));
    }
    if (g_str_has_suffix(use->row->name, ".sat")) {
        DagValue *greatest =
            with_number(d, OP_ADD, shifted(d, OP_SHL, constant(d, wide, 1), mode - is_signed), -1);
        exact = binary(d, is_signed ? OP_SMIN : OP_UMIN, exact, greatest);
        exact = is_signed ? binary(d, OP_SMAX, exact, inverted(d, greatest)) : exact;
    }
    return convert(d, OP_TRUNCATE, mode, exact);
}

static DagValue *three_way(const Use *use, DagValue **in) {
    Dag *d = use->d;
    Mode mode = lane_mode_of(use->t, use->call);
    Relation sign = use->row->is_signed ? 0 : UNSIGNED;
    DagValue *above = convert(d, OP_ZERO_EXTEND, mode, compared(d, sign | GREATER, in[0], in[1]));
    return chosen(d, compared(d, sign | LESS, in[0], in[1]), constant(d, mode, -1), above);
}

static unsigned fraction_bits(Mode mode) {
    return mode == F16 ? 10 : mode == F32 ? 23 : 52;
}

// 2^power, or infinity if that is too large.
static DagValue *power_of_two(Dag *d, Mode mode, unsigned power) {
    uint64_t all = low_bits(mode_bits(mode) - 1 - fraction_bits(mode));
    return bitcast(d, mode,
                   constant(d, mode_bits(mode), MIN(all / 2 + power, all) << fraction_bits(mode)));
}

static DagValue *saturating_conversion(const Use *use, DagValue **in) {
    Dag *d = use->d;
    Mode mode = lane_mode_of(use->t, use->call);
    bool is_signed = use->row->is_signed;
    DagValue *a = in[0]->mode == F16 ? convert(d, OP_FP_EXTEND, F32, in[0]) : in[0];
    DagValue *bound = power_of_two(d, a->mode, mode - is_signed), *zero = constant(d, mode, 0);
    DagValue *least = is_signed ? sign_bit(d, mode) : zero, *greatest = inverted(d, least);
    DagValue *floor = is_signed ? unary(d, OP_FNEG, bound)
                                : bitcast(d, a->mode, constant(d, mode_bits(a->mode), 0));
    DagValue *result = convert(d, use->row->op, mode, a);
    result = chosen(d, compared(d, LESS | EQUAL, a, floor), least, result);
    result = chosen(d, compared(d, GREATER | EQUAL, a, bound), greatest, result);
    return chosen(d, compared(d, UNORDERED, a, a), zero, result);
}

static DagValue *rounding_conversion(const Use *use, DagValue **in) {
    return convert(use->d, OP_FP_TO_SINT, lane_mode_of(use->t, use->call),
                   unary(use->d, use->row->op, in[0]));
}

static DagValue *multiply_add(const Use *use, DagValue **in) {
    DagValue fused = {OP_FMA, in[0]->mode, .in = {in[0], in[1], in[2]}};
    if (selector_covers(use->d->c->selector, &fused))
        return dag_build(use->d, fused);
    return binary(use->d, OP_FADD, binary(use->d, OP_FMUL, in[0], in[1]), in[2]);
}

static DagValue *canonical(const Use *use, DagValue **in) {
    return binary(use->d, OP_FMUL, in[0], power_of_two(use->d, in[0]->mode, 0));
}

// Each class is a range of bit patterns; those of NaNs take no account of the sign.
static DagValue *float_class(const Use *use, DagValue **in) {
    Dag *d = use->d;
    DagValue *bits = as_integer(d, in[0]), *result = constant(d, I1, 0);
    uint64_t sign = (uint64_t)1 << (bits->mode - 1),
             normal = (uint64_t)1 << fraction_bits(in[0]->mode);
    uint64_t infinity = sign - normal, quiet = infinity + normal / 2;
    const uint64_t ranges[][2] = {{infinity + 1, quiet - 1}, {quiet, sign - 1},
                                  {infinity, infinity},      {normal, infinity - 1},
                                  {1, normal - 1},           {0, 0}};
    for (unsigned i = 0; i < 10; i++) {
        if (!(operand_scalar(use->t, use->call, 1)->number >> i & 1))
            continue;
        const uint64_t *range = ranges[i < 6 ? i : 11 - i];
        DagValue *subject = i < 2 ? with_number(d, OP_AND, bits, sign - 1) : bits;
        subject = with_number(d, OP_SUB, subject, range[0] + (i >= 2 && i < 6 ? sign : 0));
        result = binary(d, OP_OR, result,
                        compared_to(d, UNSIGNED | LESS | EQUAL, subject, range[1] - range[0]));
    }
    return result;
}

#define OPERATION(name, op, count) {name, as_operation, NULL, OP_##op, count, false}
#define LANES(name, lane, op, count, is_signed) {name, by_lanes, lane, OP_##op, count, is_signed}
#define REDUCTION(name, op, count) {"vector.reduce." name, reduction, NULL, OP_##op, count, false}
#define WHOLE(text, function) {.name = (text), .whole = (function)}

// clang-format off
static const Intrinsic INTRINSICS[] = {
    WHOLE("lifetime.start", nothing),    WHOLE("lifetime.end", nothing),
    WHOLE("memcpy", transfer),           WHOLE("memmove", transfer),
    WHOLE("memset", transfer),           WHOLE("assume", nothing),
    WHOLE("donothing", nothing),         WHOLE("sideeffect", nothing),
    WHOLE("fake.use", nothing),          WHOLE("va_end", nothing),
    WHOLE("experimental.noalias.scope.decl", nothing), WHOLE("invariant.end", nothing),
    WHOLE("expect", first_operand),      WHOLE("expect.with.probability", first_operand),
    WHOLE("threadlocal.address", first_operand), WHOLE("arithmetic.fence", first_operand),
    WHOLE("launder.invariant.group", first_operand), WHOLE("strip.invariant.group", first_operand),
    WHOLE("trap", trap),                 WHOLE("ubsantrap", trap),
    WHOLE("is.constant", is_constant_answer), WHOLE("objectsize", unknown_size),
    WHOLE("load.relative", relative_load),
    WHOLE("vector.extract", extract_lanes), WHOLE("vector.insert", insert_lanes),

    OPERATION("smin", SMIN, 2),          OPERATION("smax", SMAX, 2),
    OPERATION("umin", UMIN, 2),          OPERATION("umax", UMAX, 2),
    OPERATION("abs", ABS, 1),            OPERATION("ctpop", CTPOP, 1),
    OPERATION("ctlz", CTLZ, 1),          OPERATION("cttz", CTTZ, 1),
    OPERATION("bswap", BSWAP, 1),        OPERATION("bitreverse", BITREVERSE, 1),
    OPERATION("sadd.sat", SADDSAT, 2),   OPERATION("uadd.sat", UADDSAT, 2),
    OPERATION("ssub.sat", SSUBSAT, 2),   OPERATION("usub.sat", USUBSAT, 2),
    OPERATION("sshl.sat", SSHLSAT, 2),   OPERATION("ushl.sat", USHLSAT, 2),
    OPERATION("fabs", FABS, 1),          OPERATION("copysign", FCOPYSIGN, 2),
    OPERATION("sqrt", FSQRT, 1),         OPERATION("fma", FMA, 3),
    OPERATION("minnum", FMINNUM, 2),     OPERATION("maxnum", FMAXNUM, 2),
    OPERATION("minimum", FMINIMUM, 2),   OPERATION("maximum", FMAXIMUM, 2),
    OPERATION("minimumnum", FMINIMUMNUM, 2), OPERATION("maximumnum", FMAXIMUMNUM, 2),
    OPERATION("floor", FFLOOR, 1),       OPERATION("ceil", FCEIL, 1),
    OPERATION("trunc", FTRUNC, 1),       OPERATION("round", FROUND, 1),
    OPERATION("rint", FRINT, 1),         OPERATION("nearbyint", FNEARBYINT, 1),
    OPERATION("roundeven", FROUNDEVEN, 1), OPERATION("pow", FPOW, 2),
    OPERATION("sin", FSIN, 1),           OPERATION("cos", FCOS, 1),
    OPERATION("tan", FTAN, 1),           OPERATION("exp", FEXP, 1),
    OPERATION("exp2", FEXP2, 1),         OPERATION("log", FLOG, 1),
    OPERATION("log2", FLOG2, 1),         OPERATION("log10", FLOG10, 1),

    LANES("fshl",               funnel,                FSHL,       3, false),
    LANES("fshr",               funnel,                FSHR,       3, false),
    LANES("sadd.with.overflow", sum_with_overflow,     ADD,        2, true),
    LANES("uadd.with.overflow", sum_with_overflow,     ADD,        2, false),
    LANES("ssub.with.overflow", sum_with_overflow,     SUB,        2, true),
    LANES("usub.with.overflow", sum_with_overflow,     SUB,        2, false),
    LANES("smul.with.overflow", product_with_overflow, MUL,        2, true),
    LANES("umul.with.overflow", product_with_overflow, MUL,        2, false),
    LANES("smul.fix",           fixed_point,           MUL,        2, true),
    LANES("umul.fix",           fixed_point,           MUL,        2, false),
    LANES("sdiv.fix",           fixed_point,           SDIV,       2, true),
    LANES("udiv.fix",           fixed_point,           UDIV,       2, false),
    LANES("smul.fix.sat",       fixed_point,           MUL,        2, true),
    LANES("umul.fix.sat",       fixed_point,           MUL,        2, false),
    LANES("sdiv.fix.sat",       fixed_point,           SDIV,       2, true),
    LANES("udiv.fix.sat",       fixed_point,           UDIV,       2, false),
    LANES("scmp",               three_way,             SETCC,      2, true),
    LANES("ucmp",               three_way,             SETCC,      2, false),
    LANES("ptrmask",            mask_pointer,          AND,        2, false),
    LANES("fptosi.sat",         saturating_conversion, FP_TO_SINT, 1, true),
    LANES("fptoui.sat",         saturating_conversion, FP_TO_UINT, 1, false),
    LANES("lround",             rounding_conversion,   FROUND,     1, true),
    LANES("llround",            rounding_conversion,   FROUND,     1, true),
    LANES("lrint",              rounding_conversion,   FRINT,      1, true),
    LANES("llrint",             rounding_conversion,   FRINT,      1, true),
    LANES("fmuladd",            multiply_add,          FMA,        3, false),
    LANES("canonicalize",       canonical,             FMUL,       1, false),
    LANES("is.fpclass",         float_class,           SETCC,      1, false),

    REDUCTION("add", ADD, 1),            REDUCTION("mul", MUL, 1),
    REDUCTION("and", AND, 1),            REDUCTION("or", OR, 1),
    REDUCTION("xor", XOR, 1),            REDUCTION("smin", SMIN, 1),
    REDUCTION("smax", SMAX, 1),          REDUCTION("umin", UMIN, 1),
    REDUCTION("umax", UMAX, 1),          REDUCTION("fadd", FADD, 2),
    REDUCTION("fmul", FMUL, 2),          REDUCTION("fmin", FMINNUM, 1),
    REDUCTION("fmax", FMAXNUM, 1),       REDUCTION("fminimum", FMINIMUM, 1),
    REDUCTION("fmaximum", FMAXIMUM, 1),
};
// clang-format on

Datum translate_intrinsic(Translator *t, LLVMValueRef call, const char *full_name) {
    // Without the types that overload it.
    unsigned id = LLVMGetIntrinsicID(LLVMGetCalledValue(call));
    size_t length = 0;
    const char *name = id ? LLVMIntrinsicGetName(id, &length) + strlen("llvm.") : full_name;
    Datum result = {0};
    if (id && t->c->target->lower_intrinsic(t, call, name, &result))
        return result;
    for (const Intrinsic *row = INTRINSICS; id && row < INTRINSICS + G_N_ELEMENTS(INTRINSICS);
         row++)
        if (row->name[0] == name[0] && g_str_equal(row->name, name))
            return row->whole(&(Use){t, t->d, call, row});
    compilation_decline(t->c, "the intrinsic llvm.%s", name);
}
