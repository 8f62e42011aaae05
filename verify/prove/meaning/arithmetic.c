// The nodes that work lane by lane. Most mean just what an IR operation does.
#include "verify/prove/meaning/dag.h"

static const struct Condition {
    const char *code;
    const char *on_integers, *on_floats;
    LLVMIntPredicate integer;
    LLVMRealPredicate real;
} CONDITIONS[] = {
    {"SETOEQ", NULL, "oeq", 0, LLVMRealOEQ},
    {"SETOGT", NULL, "ogt", 0, LLVMRealOGT},
    {"SETOGE", NULL, "oge", 0, LLVMRealOGE},
    {"SETOLT", NULL, "olt", 0, LLVMRealOLT},
    {"SETOLE", NULL, "ole", 0, LLVMRealOLE},
    {"SETONE", NULL, "one", 0, LLVMRealONE},
    {"SETO", NULL, "ord", 0, LLVMRealORD},
    {"SETUO", NULL, "uno", 0, LLVMRealUNO},
    {"SETUEQ", NULL, "ueq", 0, LLVMRealUEQ},
    {"SETUNE", NULL, "une", 0, LLVMRealUNE},
    {"SETUGT", "ugt", "ugt", LLVMIntUGT, LLVMRealUGT},
    {"SETUGE", "uge", "uge", LLVMIntUGE, LLVMRealUGE},
    {"SETULT", "ult", "ult", LLVMIntULT, LLVMRealULT},
    {"SETULE", "ule", "ule", LLVMIntULE, LLVMRealULE},
    // On floats these give either answer for a NaN.
    {"SETEQ", "eq", "nnan oeq", LLVMIntEQ, LLVMRealOEQ},
    {"SETNE", "ne", "nnan une", LLVMIntNE, LLVMRealUNE},
    {"SETGT", "sgt", "nnan ogt", LLVMIntSGT, LLVMRealOGT},
    {"SETGE", "sge", "nnan oge", LLVMIntSGE, LLVMRealOGE},
    {"SETLT", "slt", "nnan olt", LLVMIntSLT, LLVMRealOLT},
    {"SETLE", "sle", "nnan ole", LLVMIntSLE, LLVMRealOLE},
};

static const struct Condition *condition_named(const char *code) {
    for (size_t i = 0; i < G_N_ELEMENTS(CONDITIONS); i++)
        if (g_strcmp0(CONDITIONS[i].code, code) == 0)
            return &CONDITIONS[i];
    return NULL;
}

const char *condition_predicate(const char *code, bool on_floats) {
    const struct Condition *row = condition_named(code);
    return !row ? NULL : on_floats ? row->on_floats : row->on_integers;
}

static bool is_ieee(Type type) {
    return type.kind == TYPE_FLOAT && (type.bits == 16 || type.bits == 32 || type.bits == 64);
}

static Term refuse_types(const LaneUse *lane) {
    const PatternNode *node = lane->use->node;
    rule_run_refuse(lane->use->pattern->rule_run, "%s on %s", node->opcode,
                    type_name(node->children[0]->type).text);
    return NULL;
}

static bool changes_width(const Operation *operation) {
    return operation->domain == FROM_FLOAT || operation->domain == TO_FLOAT ||
           g_strv_contains((const char *[]){"trunc", "zext", "sext", "fpext", "fptrunc", "icmp",
                                            "ucmp", "scmp", NULL},
                           operation->name);
}

static bool types_suit(const LaneUse *lane, const Operation *operation, unsigned count) {
    const Use *use = lane->use;
    bool suits = !(operation->domain & TO_FLOAT) || is_ieee(use->node->type);
    for (unsigned i = 0; i < count; i++)
        suits = suits && lane->in[i] && t_width(lane->in[i]) == t_width(lane->in[0]) &&
                (!(operation->domain & FROM_FLOAT) || is_ieee(use->in[i]->type));
    return suits && (changes_width(operation) || t_width(lane->in[0]) == lane->width);
}

// The first `count` operands are the lane's own. An IR operation's next is the row's variant.
static Term apply(LaneUse *lane, const char *name, unsigned count, unsigned predicate) {
    const Use *use = lane->use;
    const Operation *operation = operation_find(name);
    if (!types_suit(lane, operation, count))
        return refuse_types(lane);
    Arith arith = {use->pattern->chooser, .width = lane->width, .flags = use->flags,
                   .predicate = predicate};
    for (unsigned i = 0; i < operation->arity; i++)
        arith.in[i] = i < count ? lane->in[i] : t_bool(t_owner(lane->in[0]), use->meaning->variant);
    Term result = arith_apply(&arith, operation);
    lane->poison = t_or(lane->poison, arith.poison);
    lane->second = arith.overflow;
    if (!use->pattern->defined)
        arith_list_floats(&arith, operation, result, use->pattern->rule_run->floats);
    if (operation_divides(operation))
        pattern_undefined_if(use->pattern, t_or(arith.undefined, lane->poisons[1]));
    return result;
}

Term lane_arithmetic(LaneUse *lane) {
    const NodeMeaning *meaning = lane->use->meaning;
    return apply(lane, meaning->operation, meaning->arity, 0);
}

// An amount has a type of its own.
Term lane_shift(LaneUse *lane) {
    Term amount = t_zext(lane->in[1], MAX(t_width(lane->in[1]), 8));
    lane->poison = t_or(lane->poison, t_ule(t_like(amount, lane->width), amount));
    lane->in[1] = t_zext(amount, lane->width);
    return lane_arithmetic(lane);
}

static Term funnel(LaneUse *lane) {
    unsigned last = lane->use->meaning->arity - 1;
    Term amount = t_zext(lane->in[last], MAX(t_width(lane->in[last]), 8));
    lane->in[1] = lane->in[last - 1];
    lane->in[2] = t_zext(t_urem(amount, t_like(amount, lane->width)), lane->width);
    return apply(lane, lane->use->meaning->operation, 3, 0);
}

// With two results, the low half comes first.
static Term high_product(LaneUse *lane) {
    unsigned width = lane->width;
    bool is_signed = lane->use->meaning->variant;
    if (2 * width > MAX_WIDTH)
        return refuse_types(lane);
    Term product = t_mul(t_extend(lane->in[0], 2 * width, is_signed),
                         t_extend(lane->in[1], 2 * width, is_signed));
    lane->second = t_slice(product, width, width);
    return lane->use->node->result_count == 2 ? t_slice(product, 0, width) : lane->second;
}

static Term average(LaneUse *lane) {
    unsigned width = lane->width + 1;
    bool is_signed = lane->use->meaning->variant;
    if (width > MAX_WIDTH)
        return refuse_types(lane);
    Term sum =
        t_add(t_extend(lane->in[0], width, is_signed), t_extend(lane->in[1], width, is_signed));
    return t_slice(t_offset(sum, strstr(lane->use->node->opcode, "CEIL") != NULL), 1, lane->width);
}

static Term difference(LaneUse *lane) {
    Term a = lane->in[0], b = lane->in[1];
    return t_ite(lane->use->meaning->variant ? t_slt(a, b) : t_ult(a, b), t_sub(b, a), t_sub(a, b));
}

static Term any_extend(LaneUse *lane) {
    return pattern_any_extend(lane->use->pattern, lane->in[0], lane->width);
}

// The low bits that the type in operand 1 names, extended.
static Term extended_low_bits(LaneUse *lane) {
    unsigned bits = lane->use->node->children[1]->operand_type.bits;
    if (!bits || bits > lane->width)
        return refuse_types(lane);
    return t_extend(t_slice(lane->in[0], 0, bits), lane->width, lane->use->meaning->variant);
}

static Term assertion(LaneUse *lane) {
    Term claimed = extended_low_bits(lane);
    if (claimed)
        lane->poison = t_or(lane->poison, t_ne(claimed, lane->in[0]));
    return lane->in[0];
}

static Term freeze(LaneUse *lane) {
    Term picked = choose(lane->use->pattern->chooser, lane->poison, lane->in[0]);
    lane->poison = t_like(lane->poison, 0);
    return picked;
}

static Term copy_sign(LaneUse *lane) {
    return t_concat(t_sign(lane->in[1]), t_slice(lane->in[0], 0, lane->width - 1));
}

static Term saturated_conversion(LaneUse *lane) {
    unsigned width = lane->width;
    lane->width = lane->use->node->children[1]->operand_type.bits;
    Term narrow = lane->width && lane->width <= width
                      ? apply(lane, lane->use->meaning->operation, 1, 0)
                      : refuse_types(lane);
    return narrow ? t_extend(narrow, width, lane->use->meaning->variant) : NULL;
}

// Whether the target's booleans are of a kind, which may be unread.
static Term booleans_are(const Use *use, Booleans kind, bool of_vectors) {
    RuleRun *rule_run = use->pattern->rule_run;
    if (rule_run->rule_context->booleans != BOOLEANS_UNKNOWN)
        return t_bool(rule_run->terms, rule_run->rule_context->booleans == kind);
    Term actual = rule_run_unread(rule_run, "the form of the target's booleans (see --booleans)",
                                  of_vectors ? "vector booleans" : "booleans", NULL, 2);
    return t_eq(actual, t_like(actual, kind));
}

static Term defined_boolean(const Use *use, Term truth, unsigned width, bool of_vectors) {
    return t_ite(booleans_are(use, BOOLEANS_ZERO_OR_ONE, of_vectors), t_zext(truth, width),
                 t_sext(truth, width));
}

static Term boolean(const Use *use, Term truth, unsigned width) {
    if (width == 1)
        return truth;
    bool of_vectors = use->node->type.lanes;
    Term undefined = booleans_are(use, BOOLEANS_UNDEFINED, of_vectors);
    Term defined = defined_boolean(use, truth, width, of_vectors);
    return t_is_false(undefined)
               ? defined
               : t_ite(undefined, pattern_any_extend(use->pattern, truth, width), defined);
}

Term use_truth(const Use *use, Term value, Term *poison) {
    Term truth = t_slice(value, 0, 1);
    if (t_width(value) == 1)
        return truth;
    bool of_vectors = use->in[0]->type.lanes;
    Term malformed = t_ne(value, defined_boolean(use, truth, t_width(value), of_vectors));
    *poison =
        t_or(*poison, t_and(malformed, t_not(booleans_are(use, BOOLEANS_UNDEFINED, of_vectors))));
    return truth;
}

static Term with_overflow(LaneUse *lane) {
    Term result = lane_arithmetic(lane);
    const PatternNode *node = lane->use->node;
    if (result && node->result_count == 2)
        lane->second = boolean(lane->use, lane->second, node->types[1].bits);
    return result;
}

// Of operands 0 and 1, by the last.
static Term comparison(LaneUse *lane) {
    const Use *use = lane->use;
    const PatternNode *code = use->node->children[use->node->child_count - 1];
    bool on_floats = type_is_float(use->in[0]->type);
    const struct Condition *row =
        code->kind == NODE_CONDITION ? condition_named(code->opcode) : NULL;
    if (!row)
        rule_run_refuse(use->pattern->rule_run, "a comparison without a fixed condition");
    else if (!on_floats && !row->on_integers)
        rule_run_never(use->pattern->rule_run, "the DAG has no such condition on integers");
    if (!row || rule_run_stopped(use->pattern->rule_run))
        return NULL;
    if (!on_floats)
        return apply(lane, "icmp", 2, row->integer);
    Term truth = apply(lane, "fcmp", 2, row->real);
    if (!truth || !g_str_has_prefix(row->on_floats, "nnan"))
        return truth;
    return choose(use->pattern->chooser, t_or(t_is_nan(lane->in[0]), t_is_nan(lane->in[1])), truth);
}

static Term set_condition(LaneUse *lane) {
    Term truth = comparison(lane);
    return truth ? boolean(lane->use, truth, lane->width) : NULL;
}

static Term pick(LaneUse *lane, Term truth, unsigned first) {
    lane->poison = t_or(lane->poison, t_ite(truth, lane->poisons[first], lane->poisons[first + 1]));
    return t_ite(truth, lane->in[first], lane->in[first + 1]);
}

static Term selection(LaneUse *lane) {
    lane->poison = lane->poisons[0];
    Term picked = pick(lane, use_truth(lane->use, lane->in[0], &lane->poison), 1);
    if (is_ieee(lane->use->node->type))
        lane->poison = t_or(lane->poison, float_flags_poison(picked, lane->use->flags));
    return picked;
}

static Term compared_selection(LaneUse *lane) {
    lane->poison = t_or(lane->poisons[0], lane->poisons[1]);
    Term truth = comparison(lane);
    return truth ? pick(lane, truth, 2) : NULL;
}

// Only a selection, and a target's own nodes, mix scalars with vectors.
static bool lanes_agree(const Use *use) {
    const PatternNode *node = use->node;
    bool takes_scalars = !g_str_has_prefix(node->opcode, "ISD::") || node_is(node, "ISD::SELECT") ||
                         node_is(node, "ISD::SELECT_CC");
    for (unsigned i = 0; i < node->child_count; i++) {
        unsigned lanes = use->in[i] ? use->in[i]->type.lanes : node->type.lanes;
        if (lanes != node->type.lanes && (lanes || !takes_scalars))
            return false;
    }
    return true;
}

const NodeValue *use_apply(const Use *use) {
    RuleRun *rule_run = use->pattern->rule_run;
    const PatternNode *node = use->node;
    if (use->meaning->whole)
        return use->meaning->whole(use);
    if (!node->result_count || !use->in[0])
        return rule_run_refuse(rule_run, "%s with these types", node->opcode);
    if (!lanes_agree(use))
        return rule_run_never(
            rule_run, arena_printf(rule_run->arena,
                                   "the DAG has no %s whose operands and result differ in lanes",
                                   node->opcode));
    NodeValue *value = value_blank(rule_run->terms, node->type);
    NodeValue *second =
        node->result_count == 2 ? value_blank(rule_run->terms, node->types[1]) : NULL;
    value->second = second;
    for (unsigned i = 0; i < type_lane_count(node->type); i++) {
        LaneUse lane = {use, .width = node->type.bits, .poison = t_bool(rule_run->terms, false)};
        for (unsigned j = 0; j < node->child_count; j++) {
            if (!use->in[j])
                continue;
            Lane in = use->in[j]->lanes[use->in[j]->type.lanes ? i : 0];
            lane.in[j] = in.bits;
            lane.poisons[j] = in.poison;
            lane.poison = t_or(lane.poison, in.poison);
        }
        Term bits = use->meaning->lane(&lane);
        if (!bits || rule_run_stopped(rule_run) || t_width(bits) != node->type.bits ||
            (second && (!lane.second || t_width(lane.second) != second->type.bits ||
                        second->type.lanes != node->type.lanes)))
            return rule_run_refuse(rule_run, "%s with these types", node->opcode);
        value->lanes[i] = lane_poisoned(bits, lane.poison);
        if (second)
            second->lanes[i] = lane_poisoned(lane.second, lane.poison);
    }
    return value;
}

#define AS_IN_IR(node, count, name) {.opcode = "ISD::" node, count, lane_arithmetic, name}

// clang-format off
const NodeMeaning ARITHMETIC_NODES[] = {
    AS_IN_IR("ADD", 2, "add"),             AS_IN_IR("SUB", 2, "sub"),
    AS_IN_IR("MUL", 2, "mul"),             AS_IN_IR("PTRADD", 2, "add"),
    AS_IN_IR("UDIV", 2, "udiv"),           AS_IN_IR("SDIV", 2, "sdiv"),
    AS_IN_IR("UREM", 2, "urem"),           AS_IN_IR("SREM", 2, "srem"),
    AS_IN_IR("AND", 2, "and"),             AS_IN_IR("OR", 2, "or"),
    AS_IN_IR("XOR", 2, "xor"),             AS_IN_IR("ABS", 1, "abs"),
    AS_IN_IR("UMIN", 2, "umin"),           AS_IN_IR("UMAX", 2, "umax"),
    AS_IN_IR("SMIN", 2, "smin"),           AS_IN_IR("SMAX", 2, "smax"),
    AS_IN_IR("UADDSAT", 2, "uadd.sat"),    AS_IN_IR("USUBSAT", 2, "usub.sat"),
    AS_IN_IR("SADDSAT", 2, "sadd.sat"),    AS_IN_IR("SSUBSAT", 2, "ssub.sat"),
    AS_IN_IR("UCMP", 2, "ucmp"),           AS_IN_IR("SCMP", 2, "scmp"),
    AS_IN_IR("CTLZ", 1, "ctlz"),           AS_IN_IR("CTTZ", 1, "cttz"),
    AS_IN_IR("CTPOP", 1, "ctpop"),         AS_IN_IR("TRUNCATE", 1, "trunc"),
    AS_IN_IR("BSWAP", 1, "bswap"),         AS_IN_IR("BITREVERSE", 1, "bitreverse"),
    AS_IN_IR("ZERO_EXTEND", 1, "zext"),    AS_IN_IR("SIGN_EXTEND", 1, "sext"),

    AS_IN_IR("FADD", 2, "fadd"),           AS_IN_IR("FSUB", 2, "fsub"),
    AS_IN_IR("FMUL", 2, "fmul"),           AS_IN_IR("FDIV", 2, "fdiv"),
    AS_IN_IR("FMA", 3, "fma"),             AS_IN_IR("FSQRT", 1, "sqrt"),
    AS_IN_IR("FNEG", 1, "fneg"),           AS_IN_IR("FABS", 1, "fabs"),
    AS_IN_IR("FMINNUM", 2, "minnum"),      AS_IN_IR("FMAXNUM", 2, "maxnum"),
    AS_IN_IR("FMINIMUM", 2, "minimum"),    AS_IN_IR("FMAXIMUM", 2, "maximum"),
    AS_IN_IR("FMINIMUMNUM", 2, "minimumnum"), AS_IN_IR("FMAXIMUMNUM", 2, "maximumnum"),
    AS_IN_IR("FFLOOR", 1, "floor"),        AS_IN_IR("FCEIL", 1, "ceil"),
    AS_IN_IR("FTRUNC", 1, "ftrunc"),       AS_IN_IR("FROUND", 1, "round"),
    AS_IN_IR("FRINT", 1, "rint"),          AS_IN_IR("FNEARBYINT", 1, "nearbyint"),
    AS_IN_IR("FROUNDEVEN", 1, "roundeven"),
    AS_IN_IR("FP_EXTEND", 1, "fpext"),     AS_IN_IR("FP_ROUND", 1, "fptrunc"),
    AS_IN_IR("UINT_TO_FP", 1, "uitofp"),   AS_IN_IR("SINT_TO_FP", 1, "sitofp"),
    AS_IN_IR("FP_TO_UINT", 1, "fptoui"),   AS_IN_IR("FP_TO_SINT", 1, "fptosi"),

    {.opcode = "ISD::CTLZ_ZERO_UNDEF",   1, lane_arithmetic, "ctlz", true},
    {.opcode = "ISD::CTTZ_ZERO_UNDEF",   1, lane_arithmetic, "cttz", true},
    {.opcode = "ISD::SHL",               2, lane_shift, "shl"},
    {.opcode = "ISD::SRL",               2, lane_shift, "lshr"},
    {.opcode = "ISD::SRA",               2, lane_shift, "ashr"},
    {.opcode = "ISD::USHLSAT",           2, lane_shift, "ushl.sat"},
    {.opcode = "ISD::SSHLSAT",           2, lane_shift, "sshl.sat"},
    {.opcode = "ISD::ROTL",              2, funnel, "fshl"},
    {.opcode = "ISD::ROTR",              2, funnel, "fshr"},
    {.opcode = "ISD::FSHL",              3, funnel, "fshl"},
    {.opcode = "ISD::FSHR",              3, funnel, "fshr"},
    {.opcode = "ISD::UADDO",             2, with_overflow, "uadd.with.overflow"},
    {.opcode = "ISD::USUBO",             2, with_overflow, "usub.with.overflow"},
    {.opcode = "ISD::UMULO",             2, with_overflow, "umul.with.overflow"},
    {.opcode = "ISD::SADDO",             2, with_overflow, "sadd.with.overflow"},
    {.opcode = "ISD::SSUBO",             2, with_overflow, "ssub.with.overflow"},
    {.opcode = "ISD::SMULO",             2, with_overflow, "smul.with.overflow"},
    {.opcode = "ISD::MULHU",             2, high_product},
    {.opcode = "ISD::MULHS",             2, high_product, .variant = true},
    {.opcode = "ISD::UMUL_LOHI",         2, high_product},
    {.opcode = "ISD::SMUL_LOHI",         2, high_product, .variant = true},
    {.opcode = "ISD::AVGFLOORU",         2, average},
    {.opcode = "ISD::AVGCEILU",          2, average},
    {.opcode = "ISD::AVGFLOORS",         2, average, .variant = true},
    {.opcode = "ISD::AVGCEILS",          2, average, .variant = true},
    {.opcode = "ISD::ABDU",              2, difference},
    {.opcode = "ISD::ABDS",              2, difference, .variant = true},
    {.opcode = "ISD::ANY_EXTEND",        1, any_extend, "zext"},
    {.opcode = "ISD::SIGN_EXTEND_INREG", 2, extended_low_bits, .variant = true},
    {.opcode = "ISD::AssertZext",        2, assertion},
    {.opcode = "ISD::AssertSext",        2, assertion, .variant = true},
    {.opcode = "ISD::FREEZE",            1, freeze},
    {.opcode = "ISD::FCOPYSIGN",         2, copy_sign, "copysign"},
    {.opcode = "ISD::FP_TO_UINT_SAT",    2, saturated_conversion, "fptoui.sat"},
    {.opcode = "ISD::FP_TO_SINT_SAT",    2, saturated_conversion, "fptosi.sat", true},
    {.opcode = "ISD::SETCC",             3, set_condition},
    {.opcode = "ISD::SELECT",            3, selection},
    {.opcode = "ISD::VSELECT",           3, selection},
    {.opcode = "ISD::SELECT_CC",         5, compared_selection},
    {0},
};
// clang-format on
