// Known answers for every ALU row, worked out from the sources that docs/r600.md names.
#include "verify/r600/isa/isa.h"

#define NEG(bits) (0x80000000U | (bits))
#define ALL 0xffffffffU
enum { HALF = 0x3f000000, ONE = 0x3f800000, ONE_AND_HALF = 0x3fc00000, TWO = 0x40000000 };
enum { TWO_AND_HALF = 0x40200000, THREE = 0x40400000, FOUR = 0x40800000, QUARTER = 0x3e800000 };
enum { LARGEST = 0x7f7fffff, INFINITE = 0x7f800000, QUIET = 0x7fc00000 };
enum { LANE = 37 }; // of the work-item

typedef struct Answer {
    const char *names; // the rows that give it
    uint32_t in[2 * CHANNELS], result;
    bool is_open; // the chip may give something else
} Answer;

// clang-format off
static const Answer ANSWERS[] = {
    {.names = "MOV", {NEG(1)}, NEG(1)},
    {.names = "MOVA_INT", {5}, 5},
    {.names = "NOP GROUP_BARRIER", {0}, 0},
    {.names = "ASHR_INT", {NEG(0), 4}, 0xf8000000},
    {"ASHR_INT", {NEG(0), 36}, 0xf8000000, true},
    {.names = "LSHR_INT", {NEG(0), 36}, 0x08000000},
    {.names = "LSHL_INT", {3, 33}, 6},
    {.names = "AND_INT LDS_AND LDS_AND_RET", {12, 10}, 8},
    {.names = "OR_INT LDS_OR LDS_OR_RET", {12, 10}, 14},
    {.names = "XOR_INT LDS_XOR LDS_XOR_RET", {12, 10}, 6},
    {.names = "NOT_INT", {1}, ALL - 1},
    {.names = "ADD_INT LDS_ADD LDS_ADD_RET", {ALL, 3}, 2},
    {.names = "SUB_INT LDS_SUB LDS_SUB_RET", {3, 4}, ALL},
    {.names = "MAX_INT MIN_UINT LDS_MAX_INT LDS_MAX_INT_RET LDS_MIN_UINT LDS_MIN_UINT_RET", {ALL, 1}, 1},
    {.names = "MIN_INT MAX_UINT LDS_MIN_INT LDS_MIN_INT_RET LDS_MAX_UINT LDS_MAX_UINT_RET", {ALL, 1}, ALL},
    {.names = "LDS_WRITE LDS_BYTE_WRITE LDS_SHORT_WRITE LDS_XCHG_RET", {1, 2}, 2},
    {.names = "LDS_CMP_STORE LDS_CMP_XCHG_RET", {1, 1, 3}, 3},
    {.names = "LDS_CMP_STORE LDS_CMP_XCHG_RET", {1, 2, 3}, 1},
    {.names = "SETE_INT SETGE_INT SETGE_UINT", {7, 7}, ALL},
    {.names = "SETNE_INT SETGT_INT SETGT_UINT", {7, 7}, 0},
    {.names = "SETNE_INT SETGT_UINT SETGE_UINT", {ALL, 1}, ALL},
    {.names = "SETE_INT SETGT_INT SETGE_INT", {ALL, 1}, 0},
    {.names = "PRED_SETE_INT PRED_SETGE_INT PRED_SETGE_UINT", {7, 7}, 1},
    {.names = "PRED_SETNE_INT PRED_SETGT_INT PRED_SETGT_UINT", {7, 7}, 0},
    {.names = "PRED_SETNE_INT PRED_SETGT_UINT PRED_SETGE_UINT", {ALL, 1}, 1},
    {.names = "PRED_SETE_INT PRED_SETGT_INT PRED_SETGE_INT", {ALL, 1}, 0},
    {.names = "CNDE_INT CNDGE_INT", {0, 1, 2}, 1},
    {.names = "CNDGT_INT", {0, 1, 2}, 2},
    {.names = "CNDE_INT CNDGT_INT CNDGE_INT", {ALL, 1, 2}, 2},
    {.names = "BFREV_INT", {6}, 0x60000000},
    {.names = "ADDC_UINT", {ALL, 1}, 1},
    {.names = "SUBB_UINT", {1, 2}, 1},
    {.names = "ADDC_UINT SUBB_UINT", {2, 2}, 0},
    {.names = "MULLO_INT MULLO_UINT", {ALL, 3}, ALL - 2},
    {.names = "MULHI_INT", {ALL, 3}, ALL},
    {.names = "MULHI_UINT", {ALL, 3}, 2},
    {.names = "MUL_UINT24", {0x01ffffff, 2}, 0x01fffffe},
    {.names = "MUL_INT24", {0x01ffffff, 2}, ALL - 1},
    {.names = "MULADD_UINT24", {0x01ffffff, 2, 2}, 0x02000000},
    {.names = "MULADD_INT24", {0x01ffffff, 2, 2}, 0},
    {.names = "MULHI_UINT24", {ALL, ALL}, 0xffff},
    {.names = "MULHI_INT24", {0xffffff, 1}, ALL},
    {"RECIP_UINT", {3}, 0x55555555, true},
    {.names = "BFM_INT", {36, 8}, 0xf00},
    {.names = "BCNT_INT", {0xf1}, 5},
    // The masks of the low lanes and of the high ones are the operands of slots X and Y.
    {.names = "MBCNT_32HI_INT", {ALL, 0, 0xff}, LANE - 32},
    {.names = "MBCNT_32LO_ACCUM_PREV_INT", {ALL, 0, ALL}, LANE},
    {.names = "MBCNT_32LO_ACCUM_PREV_INT", {0xf0f, 0, 1 << 1 | 1 << (LANE - 32)}, 9},
    {.names = "FFBH_UINT", {0x180}, 23},
    {.names = "FFBL_INT", {0x180}, 7},
    {.names = "FFBH_UINT FFBL_INT", {0}, ALL},
    {.names = "BFE_UINT", {0x1a50, 8, 4}, 0xa},
    {.names = "BFE_INT", {0x1a50, 8, 4}, 0xfffffffa},
    {.names = "BFE_UINT", {NEG(0), 28, 8}, 8},
    {.names = "BFE_INT", {NEG(0), 28, 8}, 0xfffffff8},
    {.names = "BFE_UINT BFE_INT", {ALL, 0, 32}, 0},
    {.names = "BFI_INT", {0xff00, 0x1234, 0x5678}, 0x1278},
    {.names = "BIT_ALIGN_INT", {0x12345678, 0x9abcdef0, 40}, 0x789abcde},

    {.names = "ADD", {ONE, HALF}, ONE_AND_HALF},
    {"ADD", {1, 1}, 2, true},
    {.names = "MUL MUL_IEEE", {ONE_AND_HALF, TWO}, THREE},
    {"MUL", {0, INFINITE}, 0, true},
    {"MUL_IEEE", {0, INFINITE}, ALL, true},
    {.names = "MULADD MULADD_IEEE FMA", {ONE_AND_HALF, TWO, ONE}, FOUR},
    {.names = "MULADD_IEEE", {ONE + 1, ONE + 1, NEG(ONE + 2)}, 0},
    {.names = "FMA", {ONE + 1, ONE + 1, NEG(ONE + 2)}, 0x28800000},
    {.names = "MAX MAX_DX10", {NEG(TWO), ONE}, ONE},
    {.names = "MIN MIN_DX10", {NEG(TWO), ONE}, NEG(TWO)},
    {.names = "MAX MIN", {ONE, QUIET}, QUIET},
    {.names = "MAX_DX10 MIN_DX10", {ONE, QUIET}, ONE},
    {"MAX MIN MAX_DX10 MIN_DX10", {NEG(0), 0}, 0, true},
    {.names = "SETE SETGE", {NEG(0), 0}, ONE},
    {.names = "SETGT SETNE", {TWO, ONE}, ONE},
    {.names = "SETE SETGT SETGE SETE_DX10 SETGT_DX10 SETGE_DX10", {QUIET, QUIET}, 0},
    {.names = "SETE_DX10 SETGE_DX10", {NEG(0), 0}, ALL},
    {.names = "SETGT_DX10 SETNE_DX10", {TWO, ONE}, ALL},
    {.names = "SETNE_DX10", {QUIET, QUIET}, ALL},
    {.names = "PRED_SETE PRED_SETGE KILLE KILLGE", {NEG(0), 0}, 1},
    {.names = "PRED_SETGT PRED_SETNE KILLGT KILLNE", {NEG(0), 0}, 0},
    {.names = "PRED_SETGT PRED_SETNE KILLGT KILLNE", {TWO, ONE}, 1},
    {.names = "CNDE CNDGE", {NEG(0), 1, 2}, 1},
    {.names = "CNDE CNDGT CNDGE", {QUIET, 1, 2}, 2},
    {.names = "CNDGT", {HALF, 1, 2}, 1},
    {.names = "FRACT", {TWO_AND_HALF}, HALF},
    {.names = "TRUNC CEIL RNDNE", {NEG(TWO_AND_HALF)}, NEG(TWO)},
    {.names = "FLOOR", {NEG(TWO_AND_HALF)}, NEG(THREE)},
    {.names = "CEIL RNDNE", {ONE_AND_HALF}, TWO},
    {.names = "TRUNC FLOOR", {ONE_AND_HALF}, ONE},
    {.names = "FLT_TO_INT", {NEG(THREE)}, ALL - 2},
    {.names = "FLT_TO_UINT", {0x4f000000}, NEG(0)},
    {"FLT_TO_INT FLT_TO_UINT", {ONE_AND_HALF}, 1, true},
    {.names = "INT_TO_FLT", {ALL}, NEG(ONE)},
    {.names = "UINT_TO_FLT", {ALL}, 0x4f800000},
    {.names = "FLT32_TO_FLT16", {ONE_AND_HALF}, 0x3e00},
    {.names = "FLT16_TO_FLT32", {0xffff3e00}, ONE_AND_HALF},
    {"RECIP_IEEE RECIP_CLAMPED", {FOUR}, QUARTER, true},
    {"RECIPSQRT_IEEE RECIPSQRT_CLAMPED", {FOUR}, HALF, true},
    {.names = "RECIP_IEEE RECIPSQRT_IEEE", {0}, INFINITE},
    {.names = "RECIP_CLAMPED RECIPSQRT_CLAMPED", {0}, LARGEST},
    {"SQRT_IEEE LOG_IEEE", {FOUR}, TWO, true},
    {"EXP_IEEE", {TWO}, FOUR, true},
    {"SIN", {QUARTER}, ONE, true},
    {"COS", {HALF}, NEG(ONE), true},
    {"DOT4", {ONE, TWO, HALF, TWO, 0, INFINITE, ONE, ONE}, FOUR, true},
};
// clang-format on

static void check_answer(const Answer *answer, const char *name) {
    g_autoptr(Inputs) inputs = inputs_new(0);
    inputs_set(inputs, "lane", LANE);
    g_autoptr(Terms) terms = terms_new(inputs);
    Tolerance tolerance = {.mode = TOLERANCE_LIKELY};
    Operands x = {.op = alu_op_named(name), &tolerance};
    g_assert_nonnull(x.op);
    for (size_t i = 0; i < G_N_ELEMENTS(x.in); i++)
        x.in[i] = t_const(terms, DWORD_BITS, answer->in[i]);
    g_test_message("%s of 0x%x", name, answer->in[0]);
    g_assert_cmphex((uint32_t)t_value(x.op->meaning(&x)), ==, answer->result);
    g_assert_cmpint(tolerance.reason != NULL, ==, answer->is_open);
}

static void test_answers(void) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (const Answer *answer = ANSWERS; answer < ANSWERS + G_N_ELEMENTS(ANSWERS); answer++) {
        g_auto(GStrv) names = g_strsplit(answer->names, " ", -1);
        for (char **name = names; *name; name++) {
            check_answer(answer, *name);
            g_hash_table_add(seen, (void *)alu_op_named(*name));
        }
    }
    const AluOp *tables[] = {INTEGER_OPS, FLOAT_OPS, LDS_OPS};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const AluOp *op = tables[i]; op->name; op++) {
            g_assert_true(alu_op_find(op->code) == op);
            if (op->meaning && !g_str_equal(op->name, "CUBE") && !g_hash_table_contains(seen, op))
                g_test_fail_printf("%s has no known answer", op->name);
        }
}

static void test_modifiers(void) {
    g_autoptr(Terms) terms = terms_new(NULL);
    Tolerance tolerance = {.mode = TOLERANCE_LIKELY};
    Term two = t_const(terms, DWORD_BITS, TWO), half = t_like(two, HALF);
    g_assert_true(
        t_is(alu_modify(alu_op_named("ADD"), &tolerance, t_fneg(two), true, true), NEG(TWO)));
    g_assert_true(t_is(alu_scale(&tolerance, half, 2, false), TWO));
    g_assert_true(t_is(alu_scale(&tolerance, half, 3, true), QUARTER));
    g_assert_true(t_is(alu_scale(&tolerance, two, 0, true), ONE));
    g_assert_true(t_is(alu_scale(&tolerance, t_fneg(two), 0, true), 0));
    g_assert_null(tolerance.reason);
    alu_modify(alu_op_named("ADD_INT"), &tolerance, two, false, true);
    g_assert_nonnull(tolerance.reason);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/r600/answers", test_answers);
    g_test_add_func("/r600/modifiers", test_modifiers);
    return g_test_run();
}
