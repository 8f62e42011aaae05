// What the two halves of the rows' parser share.
#pragma once

#include "verify/hexagon/isa/expr.h"

typedef struct Binding {
    const char *name;
    const Expr *value;
    const struct Binding *outer;
} Binding;

typedef struct RowParser {
    Exprs exprs;
    HexMeaning *meaning;
    const char *at;
    const Binding *bindings;
} RowParser;

G_GNUC_NORETURN void row_reject(const RowParser *p, const char *what);
bool row_accept(RowParser *p, const char *token);
void row_expect(RowParser *p, const char *token);

void row_lets(RowParser *p);
const Expr *row_primary(RowParser *p);
const Expr *row_expression(RowParser *p);
Statement row_assignment(RowParser *p);
