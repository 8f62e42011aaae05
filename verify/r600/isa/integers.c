// Integer instructions.
#include "verify/r600/isa/isa.h"

enum { AMOUNT_BITS = 5, NARROW_BITS = 24 };

static Term carry(Term a, Term b) {
    return t_zext(t_ult(t_add(a, b), a), DWORD_BITS);
}

static Term borrow(Term a, Term b) {
    return t_zext(t_ult(a, b), DWORD_BITS);
}

static Term amount(Term a) {
    return t_zext(t_slice(a, 0, AMOUNT_BITS), DWORD_BITS);
}

static Term extend(const Operands *x, Term a, unsigned width) {
    return t_extend(a, width, x->op->is_signed);
}

static Term first(const Operands *x) {
    return x->in[0];
}

static Term invert(const Operands *x) {
    return t_not(x->in[0]);
}

static Term shift(const Operands *x) {
    return x->op->binary(x->in[0], amount(x->in[1]));
}

// Mesa masks the amount, and Multi2Sim does not.
static Term shift_signed(const Operands *x) {
    Term is_large = t_ule(t_like(x->in[1], DWORD_BITS), x->in[1]);
    Term saturates = tolerance_pick(x->tolerance, "an ASHR_INT by 32 or more", is_large,
                                    t_like(is_large, 0), x->in, 2);
    return t_ite(saturates, t_ashr(x->in[0], x->in[1]), shift(x));
}

static Term high_product(const Operands *x, Term a, Term b) {
    Term product = t_mul(extend(x, a, 2 * DWORD_BITS), extend(x, b, 2 * DWORD_BITS));
    return t_slice(product, DWORD_BITS, DWORD_BITS);
}

static Term multiply_high(const Operands *x) {
    return high_product(x, x->in[0], x->in[1]);
}

static Term narrow(const Operands *x, unsigned index) {
    return extend(x, t_slice(x->in[index], 0, NARROW_BITS), DWORD_BITS);
}

static Term multiply_narrow(const Operands *x) {
    Term product = t_mul(narrow(x, 0), narrow(x, 1));
    return x->op->arity == 3 ? t_add(product, x->in[2]) : product;
}

static Term multiply_narrow_high(const Operands *x) {
    return high_product(x, narrow(x, 0), narrow(x, 1));
}

static Term reciprocal(const Operands *x) {
    Term a = x->in[0];
    return tolerance_near_quotient(x->tolerance, t_udiv(t_like(a, -1), a), a);
}

static Term low_ones(Term count) {
    return t_not(t_shl(t_like(count, -1), amount(count)));
}

static Term field_mask(const Operands *x) {
    return t_shl(low_ones(x->in[0]), amount(x->in[1]));
}

static Term extract_unsigned(const Operands *x) {
    return t_and(t_lshr(x->in[0], amount(x->in[1])), low_ones(x->in[2]));
}

static Term extract_signed(const Operands *x) {
    Term width = amount(x->in[2]), spare = t_sub(t_like(width, DWORD_BITS), width);
    return t_ashr(t_shl(t_ashr(x->in[0], amount(x->in[1])), spare), spare);
}

static Term insert(const Operands *x) {
    return t_or(t_and(x->in[0], x->in[1]), t_and(t_not(x->in[0]), x->in[2]));
}

static Term align(const Operands *x) {
    Term both = t_concat(x->in[0], x->in[1]);
    return t_zext(t_lshr(both, t_zext(amount(x->in[2]), 2 * DWORD_BITS)), DWORD_BITS);
}

static Term reverse(const Operands *x) {
    return t_reverse(x->in[0], 1);
}

static Term count_ones(const Operands *x) {
    return t_popcount(x->in[0]);
}

static Term unless_zero(Term a, Term count) {
    return t_ite(t_eq(a, t_like(a, 0)), t_like(a, -1), count);
}

static Term highest_one(const Operands *x) {
    return unless_zero(x->in[0], t_clz(x->in[0]));
}

static Term lowest_one(const Operands *x) {
    return unless_zero(x->in[0], t_ctz(x->in[0]));
}

// Of the 32 lanes from `first` on, how many of those in `mask` come before the work-item's.
static Term lanes_before(Term mask, unsigned first) {
    Term lane = t_zext(hardware_id_value(t_owner(mask), ID_LANE), 2 * DWORD_BITS);
    return t_popcount(
        t_and(mask, t_slice(t_not(t_shl(t_like(lane, -1), lane)), first, DWORD_BITS)));
}

static Term count_high_lanes(const Operands *x) {
    return lanes_before(x->in[2], DWORD_BITS);
}

// Of all lanes, the count is the lane's number. The term layer would not see that.
static Term count_low_lanes(const Operands *x) {
    Term low = x->in[0];
    return t_ite(t_eq(t_and(low, x->in[2]), t_like(low, -1)),
                 hardware_id_value(t_owner(low), ID_LANE),
                 t_add(lanes_before(low, 0), count_high_lanes(x)));
}

static Term nothing(const Operands *x) {
    return t_like(x->in[0], 0);
}

#define ANY UNITS_ANY, UNITS_ANY
#define VECTOR UNITS_VECTOR, UNITS_VECTOR
#define CAYMAN UNITS_NONE, UNITS_VECTOR
#define WIDE UNITS_TRANS, UNITS_ALL_VECTOR

// clang-format off
const AluOp INTEGER_OPS[] = {
    {.name = "ASHR_INT",        0x15, 2, ANY, shift_signed, t_ashr},
    {.name = "LSHR_INT",        0x16, 2, ANY, shift, t_lshr},
    {.name = "LSHL_INT",        0x17, 2, ANY, shift, t_shl},
    {.name = "MOV",             0x19, 1, ANY, first, .is_float = true},
    {.name = "NOP",             0x1a, 0, ANY, nothing},
    {.name = "AND_INT",         0x30, 2, ANY, alu_binary, t_and},
    {.name = "OR_INT",          0x31, 2, ANY, alu_binary, t_or},
    {.name = "XOR_INT",         0x32, 2, ANY, alu_binary, t_xor},
    {.name = "NOT_INT",         0x33, 1, ANY, invert},
    {.name = "ADD_INT",         0x34, 2, ANY, alu_binary, t_add},
    {.name = "SUB_INT",         0x35, 2, ANY, alu_binary, t_sub},
    {.name = "MAX_INT",         0x36, 2, ANY, alu_extreme, t_sgt},
    {.name = "MIN_INT",         0x37, 2, ANY, alu_extreme, t_slt},
    {.name = "MAX_UINT",        0x38, 2, ANY, alu_extreme, t_ugt},
    {.name = "MIN_UINT",        0x39, 2, ANY, alu_extreme, t_ult},
    {.name = "SETE_INT",        0x3a, 2, ANY, alu_mask, t_eq},
    {.name = "SETGT_INT",       0x3b, 2, ANY, alu_mask, t_sgt},
    {.name = "SETGE_INT",       0x3c, 2, ANY, alu_mask, t_sge},
    {.name = "SETNE_INT",       0x3d, 2, ANY, alu_mask, t_ne},
    {.name = "SETGT_UINT",      0x3e, 2, ANY, alu_mask, t_ugt},
    {.name = "SETGE_UINT",      0x3f, 2, ANY, alu_mask, t_uge},
    {.name = "PRED_SETGT_UINT", 0x1e, 2, ANY, alu_compare, t_ugt, .kind = ALU_PREDICATE},
    {.name = "PRED_SETGE_UINT", 0x1f, 2, ANY, alu_compare, t_uge, .kind = ALU_PREDICATE},
    {.name = "PRED_SETE_INT",   0x42, 2, ANY, alu_compare, t_eq, .kind = ALU_PREDICATE},
    {.name = "PRED_SETGT_INT",  0x43, 2, ANY, alu_compare, t_sgt, .kind = ALU_PREDICATE},
    {.name = "PRED_SETGE_INT",  0x44, 2, ANY, alu_compare, t_sge, .kind = ALU_PREDICATE},
    {.name = "PRED_SETNE_INT",  0x45, 2, ANY, alu_compare, t_ne, .kind = ALU_PREDICATE},
    {.name = "BFREV_INT",       0x51, 1, ANY, reverse},
    {.name = "ADDC_UINT",       0x52, 2, ANY, alu_binary, carry},
    {.name = "SUBB_UINT",       0x53, 2, ANY, alu_binary, borrow},
    {.name = "GROUP_BARRIER",   0x54, 0, ANY, nothing, .kind = ALU_BARRIER},
    {.name = "MUL_INT24",       0x5b, 2, CAYMAN, multiply_narrow, .is_signed = true},
    {.name = "MULHI_INT24",     0x5c, 2, CAYMAN, multiply_narrow_high, .is_signed = true},
    {.name = "MULLO_INT",       0x8f, 2, WIDE, alu_binary, t_mul},
    {.name = "MULHI_INT",       0x90, 2, WIDE, multiply_high, .is_signed = true},
    {.name = "MULLO_UINT",      0x91, 2, WIDE, alu_binary, t_mul},
    {.name = "MULHI_UINT",      0x92, 2, WIDE, multiply_high},
    {.name = "RECIP_UINT",      0x94, 1, UNITS_TRANS, UNITS_NONE, reciprocal},
    {.name = "BFM_INT",         0xa0, 2, VECTOR, field_mask},
    {.name = "BCNT_INT",        0xaa, 1, VECTOR, count_ones},
    {.name = "FFBH_UINT",       0xab, 1, VECTOR, highest_one},
    {.name = "FFBL_INT",        0xac, 1, VECTOR, lowest_one},
    {.name = "MULHI_UINT24",    0xb2, 2, VECTOR, multiply_narrow_high},
    {.name = "MUL_UINT24",      0xb5, 2, VECTOR, multiply_narrow},
    {.name = "MBCNT_32HI_INT",  CODE_COUNT_HIGH_LANES, 1, VECTOR, count_high_lanes, .kind = ALU_ACROSS},
    {.name = "MBCNT_32LO_ACCUM_PREV_INT", CODE_COUNT_LOW_LANES, 1, VECTOR, count_low_lanes, .kind = ALU_ACROSS},
    {.name = "MOVA_INT",        0xcc, 1, VECTOR, first, .kind = ALU_ADDRESS},
    {.name = "BFE_UINT",        CODE_OP3 + 0x04, 3, VECTOR, extract_unsigned},
    {.name = "BFE_INT",         CODE_OP3 + 0x05, 3, VECTOR, extract_signed},
    {.name = "BFI_INT",         CODE_OP3 + 0x06, 3, VECTOR, insert},
    {.name = "MULADD_INT24",    CODE_OP3 + 0x08, 3, CAYMAN, multiply_narrow, .is_signed = true},
    {.name = "BIT_ALIGN_INT",   CODE_OP3 + 0x0c, 3, VECTOR, align},
    {.name = "MULADD_UINT24",   CODE_OP3 + 0x10, 3, VECTOR, multiply_narrow},
    {.name = "CNDE_INT",        CODE_OP3 + 0x1c, 3, ANY, alu_select, t_eq},
    {.name = "CNDGT_INT",       CODE_OP3 + 0x1d, 3, ANY, alu_select, t_sgt},
    {.name = "CNDGE_INT",       CODE_OP3 + 0x1e, 3, ANY, alu_select, t_sge},
    {0},
};
// clang-format on
