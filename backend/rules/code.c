#include "backend/rules/code.h"

static uint64_t mask_of(unsigned width) {
    return UINT64_MAX >> (64 - width);
}

static int64_t as_signed(uint64_t value, unsigned width) {
    return (int64_t)(value << (64 - width)) >> (64 - width);
}

static uint64_t divide_signed(int64_t a, int64_t b) {
    if (b == 0)
        return a < 0 ? 1 : UINT64_MAX;
    return b == -1 ? -(uint64_t)a : (uint64_t)(a / b);
}

static uint64_t compute(const Step *step, const uint64_t in[3]) {
    unsigned width = step->operands[0]->width;
    uint64_t a = in[0], b = in[1];
    int64_t signed_a = as_signed(a, width), signed_b = as_signed(b, width);
    uint64_t results[STEP_KIND_COUNT] = {
        [STEP_ZERO_EXTEND] = a,
        [STEP_SIGN_EXTEND] = signed_a,
        [STEP_LEADING_ZEROS] = a ? width - g_bit_storage(a) : width,
        [STEP_TRAILING_ZEROS] = a ? (unsigned)__builtin_ctzll(a) : width,
        [STEP_COUNT_ONES] = __builtin_popcountll(a),
        [STEP_ADD] = a + b,
        [STEP_SUBTRACT] = a - b,
        [STEP_MULTIPLY] = a * b,
        [STEP_UNSIGNED_DIVIDE] = b ? a / b : UINT64_MAX,
        [STEP_SIGNED_DIVIDE] = divide_signed(signed_a, signed_b),
        [STEP_UNSIGNED_REMAINDER] = b ? a % b : a,
        [STEP_SIGNED_REMAINDER] = a - divide_signed(signed_a, signed_b) * b,
        [STEP_SHIFT_LEFT] = b < width ? a << b : 0,
        [STEP_LOGICAL_SHIFT] = b < width ? a >> b : 0,
        [STEP_ARITHMETIC_SHIFT] = signed_a >> MIN(b, 63),
        [STEP_AND] = a & b,
        [STEP_OR] = a | b,
        [STEP_XOR] = a ^ b,
        [STEP_EQUAL] = a == b,
        [STEP_UNSIGNED_LESS] = a < b,
        [STEP_SIGNED_LESS] = signed_a < signed_b,
        [STEP_SELECT] = a ? b : in[2],
    };
    return results[step->kind] & mask_of(step->width);
}

uint64_t code_evaluate(const CxxCode *code, uint64_t (*ask)(const Step *step, void *context),
                       void *context) {
    g_autoptr(Arena) arena = arena_new();
    uint64_t *values = ARENA_NEW(arena, uint64_t, code->count);
    for (unsigned i = 0; i < code->count; i++) {
        const Step *step = code->steps[i];
        uint64_t in[3] = {0};
        for (unsigned j = 0; j < step->operand_count; j++)
            in[j] = values[step->operands[j]->index];
        if (step->operand_count)
            values[i] = compute(step, in);
        else if (step->kind == STEP_CONSTANT)
            values[i] = step->constant;
        else
            values[i] = ask(step, context) & mask_of(step->width);
    }
    return values[code->count - 1];
}

bool code_has(const CxxCode *code, StepKind kind) {
    for (unsigned i = 0; i < code->count; i++)
        if (code->steps[i]->kind == kind)
            return true;
    return false;
}

static bool step_is(const Step *step, uint64_t value) {
    return step->kind == STEP_CONSTANT && step->constant == (value & mask_of(step->width));
}

bool code_is_false(const CxxCode *code) {
    return step_is(code->steps[code->count - 1], 0);
}

const Step *step_constant(Arena *arena, unsigned width, uint64_t value) {
    Step step = {STEP_CONSTANT, width, .constant = value & mask_of(width)};
    return arena_copy(arena, &step, sizeof step);
}

static const Step *fold(Arena *arena, Step step) {
    uint64_t in[3] = {0};
    for (unsigned i = 0; i < step.operand_count; i++) {
        if (step.operands[i]->kind != STEP_CONSTANT)
            return arena_copy(arena, &step, sizeof step);
        in[i] = step.operands[i]->constant;
    }
    return step_constant(arena, step.width, compute(&step, in));
}

const Step *step_resize(Arena *arena, const Step *a, unsigned width, bool is_signed) {
    StepKind kind = is_signed ? STEP_SIGN_EXTEND : STEP_ZERO_EXTEND;
    return a->width == width ? a : fold(arena, (Step){kind, width, 1, .operands = {a}});
}

const Step *step_apply(Arena *arena, StepKind kind, const Step *a, const Step *b) {
    if (kind == STEP_AND || kind == STEP_OR) {
        uint64_t decides = kind == STEP_AND ? 0 : UINT64_MAX;
        if (step_is(a, decides) || step_is(b, ~decides))
            return a;
        if (step_is(b, decides) || step_is(a, ~decides))
            return b;
    }
    unsigned width = kind >= STEP_EQUAL ? 1 : a->width;
    return fold(arena, (Step){kind, width, b ? 2 : 1, .operands = {a, b}});
}

const Step *step_not(Arena *arena, const Step *a) {
    return step_apply(arena, STEP_XOR, a, step_constant(arena, a->width, UINT64_MAX));
}

const Step *step_select(Arena *arena, const Step *condition, const Step *a, const Step *b) {
    if (condition->kind == STEP_CONSTANT)
        return condition->constant ? a : b;
    if (a == b || (a->kind == STEP_CONSTANT && step_is(b, a->constant)))
        return a;
    return fold(arena, (Step){STEP_SELECT, a->width, 3, .operands = {condition, a, b}});
}

static void list_steps(const Step *step, GHashTable *listed, GPtrArray *steps) {
    if (!g_hash_table_add(listed, (void *)step))
        return;
    for (unsigned i = 0; i < step->operand_count; i++)
        list_steps(step->operands[i], listed, steps);
    ((Step *)step)->index = steps->len;
    g_ptr_array_add(steps, (void *)step);
}

CxxCode *code_of(Arena *arena, const char *text, const Step *plain, const Step *result) {
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    list_steps(plain, listed, steps);
    unsigned plain_count = steps->len;
    list_steps(result, listed, steps);
    CxxCode code = {text, arena_copy(arena, steps->pdata, steps->len * sizeof(Step *)), steps->len,
                    plain_count, false};
    return arena_copy(arena, &code, sizeof code);
}
