#include "verify/hexagon/isa/expr.h"

static const IntType truth = {1, false};

static unsigned signed_width(IntType type) {
    return type.width + !type.is_signed;
}

IntType int_type_join(IntType a, IntType b) {
    if (a.is_signed || b.is_signed)
        return (IntType){MAX(signed_width(a), signed_width(b)), true};
    return (IntType){MAX(a.width, b.width), false};
}

Expr *expr_new(Exprs *exprs, ExprKind kind, IntType type, const Expr *const *arguments,
               unsigned count) {
    Expr *expr = ARENA_NEW(exprs->arena, Expr, 1);
    *expr = (Expr){.kind = kind, .type = type, .id = exprs->count++, .count = count};
    if (count)
        expr->arguments = arena_copy(exprs->arena, arguments, count * sizeof *arguments);
    bool is_fixed = kind != EXPR_FIELD && kind != EXPR_LOAD && kind != EXPR_CALL &&
                    kind != EXPR_LANES && kind < EXPR_LANE;
    for (unsigned i = 0; i < count; i++) {
        expr->by_lane |= arguments[i]->by_lane;
        expr->is_index |= arguments[i]->is_index;
        is_fixed &= arguments[i]->is_index || arguments[i]->kind == EXPR_CONSTANT;
    }
    expr->is_index &= is_fixed;
    return expr;
}

const Expr *expr_constant(Exprs *exprs, int64_t value) {
    IntType type = {g_bit_storage(value < 0 ? ~value : value) + (value < 0), value < 0};
    Expr *expr = expr_new(exprs, EXPR_CONSTANT, type, NULL, 0);
    expr->value = value;
    return expr;
}

const Expr *expr_field(Exprs *exprs, const Expr *whole, unsigned low, IntType type) {
    Expr *expr = expr_new(exprs, EXPR_FIELD, type, &whole, 1);
    expr->value = low;
    return expr;
}

static bool is_constant(const Expr *expr, int64_t value) {
    return expr->kind == EXPR_CONSTANT && expr->value == value;
}

const Expr *expr_unary(Exprs *exprs, ExprKind kind, const Expr *a) {
    if (kind == EXPR_NOT) {
        g_assert(a->type.width == 1);
        return a->kind == EXPR_CONSTANT ? expr_constant(exprs, !a->value)
                                        : expr_new(exprs, kind, truth, &a, 1);
    }
    if (a->kind == EXPR_CONSTANT)
        return expr_constant(exprs, kind == EXPR_NEGATE ? -a->value : ~a->value);
    unsigned width = kind == EXPR_NEGATE ? a->type.width + 1 : signed_width(a->type);
    return expr_new(exprs, kind, (IntType){width, true}, &a, 1);
}

static IntType binary_type(ExprKind kind, const Expr *a, const Expr *b) {
    IntType joined = int_type_join(a->type, b->type);
    switch (kind) {
    case EXPR_ADD:
        return (IntType){joined.width + 1, joined.is_signed};
    case EXPR_SUBTRACT:
        return (IntType){joined.width + 1, true};
    case EXPR_MULTIPLY:
        return (IntType){a->type.width + b->type.width, joined.is_signed};
    case EXPR_SHIFT_LEFT: {
        // Past MAX_WIDTH only the low bits can be asked for, so the exact figure does not matter.
        unsigned most = b->kind == EXPR_CONSTANT ? b->value : (1U << MIN(b->type.width, 8)) - 1;
        return (IntType){a->type.width + most, a->type.is_signed};
    }
    case EXPR_SHIFT_RIGHT:
    case EXPR_DIVIDE:
    case EXPR_REMAINDER:
        return a->type;
    case EXPR_EQUAL:
    case EXPR_LESS:
        return truth;
    default:
        return joined;
    }
}

int64_t expr_fold(ExprKind kind, int64_t a, int64_t b) {
    switch (kind) {
    case EXPR_ADD:
        return a + b;
    case EXPR_SUBTRACT:
        return a - b;
    case EXPR_MULTIPLY:
        return a * b;
    case EXPR_DIVIDE:
        return a / b;
    case EXPR_REMAINDER:
        return a % b;
    case EXPR_AND:
        return a & b;
    case EXPR_OR:
        return a | b;
    case EXPR_XOR:
        return a ^ b;
    case EXPR_SHIFT_LEFT:
        return a * ((int64_t)1 << b);
    case EXPR_SHIFT_RIGHT:
        return a >> b;
    case EXPR_EQUAL:
        return a == b;
    case EXPR_LESS:
        return a < b;
    default:
        g_assert_not_reached();
    }
}

const Expr *expr_binary(Exprs *exprs, ExprKind kind, const Expr *a, const Expr *b) {
    // Masks and shifts may need more than 64 bits.
    if (a->kind == EXPR_CONSTANT && b->kind == EXPR_CONSTANT && kind != EXPR_AND &&
        kind != EXPR_OR && kind != EXPR_SHIFT_LEFT && kind != EXPR_SHIFT_RIGHT)
        return expr_constant(exprs, expr_fold(kind, a->value, b->value));
    if (kind == EXPR_MULTIPLY ? is_constant(b, 1)
                              : (kind == EXPR_ADD || kind == EXPR_SHIFT_LEFT) && is_constant(b, 0))
        return a;
    if (kind == EXPR_SHIFT_RIGHT && b->kind == EXPR_CONSTANT && b->value < a->type.width &&
        !a->is_index)
        return expr_field(exprs, a, b->value,
                          (IntType){a->type.width - b->value, a->type.is_signed});
    return expr_new(exprs, kind, binary_type(kind, a, b), (const Expr *[]){a, b}, 2);
}

const Expr *expr_select(Exprs *exprs, const Expr *condition, const Expr *a, const Expr *b) {
    g_assert(condition->type.width == 1);
    if (condition->kind == EXPR_CONSTANT)
        return condition->value ? a : b;
    return expr_new(exprs, EXPR_SELECT, int_type_join(a->type, b->type),
                    (const Expr *[]){condition, a, b}, 3);
}
