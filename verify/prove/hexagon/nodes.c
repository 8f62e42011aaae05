// What LLVM's Hexagon backend says in C++: its own nodes, complex patterns and helper predicates.
#include "verify/prove/hexagon/hexagon.h"

// A field is narrower than its value, and starts inside it.
static Term field_mask(LaneUse *lane, Term width, Term offset) {
    Term size = t_like(width, lane->width);
    lane->poison = t_or(lane->poison, t_or(t_ule(size, width), t_ule(size, offset)));
    Term one = t_like(lane->in[0], 1);
    return t_sub(t_shl(one, t_zext(width, lane->width)), one);
}

static Term extract_field(LaneUse *lane) {
    Term mask = field_mask(lane, lane->in[1], lane->in[2]);
    return t_and(t_lshr(lane->in[0], t_zext(lane->in[2], lane->width)), mask);
}

static Term insert_field(LaneUse *lane) {
    Term mask = field_mask(lane, lane->in[2], lane->in[3]),
         offset = t_zext(lane->in[3], lane->width);
    return t_or(t_and(lane->in[0], t_not(t_shl(mask, offset))),
                t_shl(t_and(lane->in[1], mask), offset));
}

static Term test_bit(LaneUse *lane) {
    Term bits = lane->in[0], index = lane->in[1];
    lane->poison = t_or(lane->poison, t_ule(t_like(index, t_width(bits)), index));
    return t_slice(t_lshr(bits, index), 0, 1);
}

static Term saturate(LaneUse *lane) {
    Term a = lane->in[0];
    unsigned bits = lane->use->node->children[1]->operand_type.bits;
    if (!bits || bits >= t_width(a) || bits > lane->width)
        return NULL;
    if (lane->use->meaning->variant) {
        Term most = t_like(a, bits_mask(bits - 1)), least = t_not(most);
        return t_sext(t_ite(t_slt(most, a), most, t_ite(t_slt(a, least), least, a)), lane->width);
    }
    Term most = t_like(a, bits_mask(bits));
    Term is_signed =
        rule_run_unread(lane->use->pattern->rule_run,
                        "whether HexagonISD::USAT takes a signed operand", "USAT", NULL, 1);
    return t_zext(t_ite(t_and(is_signed, t_sign(a)), t_like(a, 0), t_ite(t_ult(most, a), most, a)),
                  lane->width);
}

static const NodeValue *return_to_caller(const Use *use) {
    RuleRun *rule_run = use->pattern->rule_run;
    Term link = rule_run_register(rule_run, HEXAGON_LINK_REGISTER, 32);
    rule_run_event(rule_run, use->pattern->side,
                   (SideEffect){EVENT_JUMP, true, t_bool(rule_run->terms, true), &link, 1});
    return NULL;
}

// clang-format off
const NodeMeaning HEXAGON_NODES[] = {
    {"HexagonISD::PFALSE",     0, .whole = use_uniform},
    {"HexagonISD::PTRUE",      0, .whole = use_uniform, .variant = true},
    {"HexagonISD::COMBINE",    2, .whole = use_pair, .variant = true},
    {"HexagonISD::CONST32",    1, .whole = use_first_operand},
    {"HexagonISD::CONST32_GP", 1, .whole = use_first_operand},
    {"HexagonISD::JT",         1, .whole = use_first_operand},
    {"HexagonISD::CP",         1, .whole = use_first_operand},
    {"HexagonISD::CALL",       1, .whole = use_transfer, .variant = true},
    {"HexagonISD::CALLnr",     1, .whole = use_transfer, .variant = true},
    {"HexagonISD::TC_RETURN",  1, .whole = use_transfer},
    {"HexagonISD::RET_GLUE",   0, .whole = return_to_caller},
    {"HexagonISD::RET_FLAG",   0, .whole = return_to_caller},
    {.opcode = "HexagonISD::VASL",     2, lane_shift, "shl"},
    {.opcode = "HexagonISD::VLSR",     2, lane_shift, "lshr"},
    {.opcode = "HexagonISD::VASR",     2, lane_shift, "ashr"},
    {.opcode = "HexagonISD::EXTRACTU", 3, extract_field},
    {.opcode = "HexagonISD::INSERT",   4, insert_field},
    {.opcode = "HexagonISD::TSTBIT",   2, test_bit},
    {.opcode = "HexagonISD::USAT",     2, saturate},
    {.opcode = "HexagonISD::SSAT",     2, saturate, .variant = true},
    {0},
};
// clang-format on

// It matches a sign-extended word, and yields that word under high bits that mean nothing.
static Term sign_extended_word(RuleRun *rule_run, Term *bits) {
    Term word = t_zext(*bits, 32);
    *bits = t_sext(word, t_width(*bits));
    return t_concat(rule_run_arbitrary(rule_run, 32), word);
}

const ComplexMeaning HEXAGON_COMPLEX_PATTERNS[] = {
    {"SelectAddrFI", FORM_FRAME, .alignment = 1},
    {"SelectAddrGA", FORM_IMMEDIATE, .alignment = 1, .is_symbol = true},
    {"SelectAddrGP", FORM_SMALL_DATA, .alignment = 1, .is_symbol = true},
    {"SelectAnyInt", FORM_IMMEDIATE, .alignment = 1},
    {"SelectAnyImm", FORM_IMMEDIATE, .alignment = 1},
    {"SelectAnyImm0", FORM_IMMEDIATE, .alignment = 1},
    {"SelectAnyImm1", FORM_IMMEDIATE, .alignment = 2},
    {"SelectAnyImm2", FORM_IMMEDIATE, .alignment = 4},
    {"SelectAnyImm3", FORM_IMMEDIATE, .alignment = 8},
    {"DetectUseSxtw", FORM_REGISTER, .alignment = 1, .narrow = sign_extended_word},
    {0},
};

// Despite its name, it accepts any sign-extended half.
static Term is_half_word(G_GNUC_UNUSED const Use *use, const NodeValue *value) {
    Term bits = value->lanes[0].bits;
    return value->type.lanes ? NULL : t_eq(bits, t_sext(t_zext(bits, 16), t_width(bits)));
}

const FactMeaning HEXAGON_FACTS[] = {
    {"isPositiveHalfWord(N)", is_half_word,
     "isPositiveHalfWord holds only of a sign-extended half"},
    {"isSmallStackStore(N)", NULL, NULL},
    {"hasOneUse(N)", NULL, NULL},
    {0},
};
