// What the parts of the rows' parser share.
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

typedef struct LaneType {
    IntType type;
    bool is_zipped;
} LaneType;

// These two give NULL for any other name or text.
const Expr *row_vector_name(RowParser *p, const char *name);
const Expr *row_vector_memory(RowParser *p);
const Expr *row_read_vector(RowParser *p, Place place, SlotKind kind);
const Expr *row_network(RowParser *p, const char *name, const Expr **arguments, unsigned count);
const Expr *row_lane(RowParser *p, const Expr *whole, LaneType lane, const Expr *number);
const Expr *row_each_lane(RowParser *p, SlotKind kind, LaneType lane, const Expr *value);
