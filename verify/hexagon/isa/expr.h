// Builds the expressions of a meaning, and works out their types.
#pragma once

#include "verify/hexagon/isa/meaning.h"

typedef struct Exprs {
    Arena *arena;
    unsigned count;
} Exprs;

// The narrowest type that holds every value of both.
IntType int_type_join(IntType a, IntType b);

Expr *expr_new(Exprs *exprs, ExprKind kind, IntType type, const Expr *const *arguments,
               unsigned count);
const Expr *expr_constant(Exprs *exprs, int64_t value);
const Expr *expr_field(Exprs *exprs, const Expr *whole, unsigned low, IntType type);
// A binary operation on the small numbers that pick lanes.
int64_t expr_fold(ExprKind kind, int64_t a, int64_t b);
// These fold constants, which is how lane numbers are worked out.
const Expr *expr_unary(Exprs *exprs, ExprKind kind, const Expr *a);
const Expr *expr_binary(Exprs *exprs, ExprKind kind, const Expr *a, const Expr *b);
const Expr *expr_select(Exprs *exprs, const Expr *condition, const Expr *a, const Expr *b);
