// The parts of a row that name HVX vectors.
#include "verify/hexagon/hvx/networks.h"
#include "verify/hexagon/isa/parser.h"

static const IntType NO_TYPE = {0}, BYTE = {8, false};

const Expr *row_vector_name(RowParser *p, const char *name) {
    bool is_number = g_str_equal(name, "i");
    if (is_number || g_str_equal(name, "N")) {
        Expr *expr =
            expr_new(&p->exprs, is_number ? EXPR_LANE_NUMBER : EXPR_VECTOR_BYTES, BYTE, NULL, 0);
        expr->is_index = true;
        expr->by_lane = is_number;
        return expr;
    }
    return g_str_equal(name, "vtmp") ? row_read_vector(p, PLACE_HVX + HVX_VTMP, SLOT_VECTOR) : NULL;
}

const Expr *row_read_vector(RowParser *p, Place place, SlotKind kind) {
    Expr *expr = expr_new(&p->exprs, EXPR_READ, NO_TYPE, NULL, 0);
    expr->value = place;
    expr->vector = kind;
    return expr;
}

// vector memory: ("vmem" | "vmemu") "[" expression "]"
const Expr *row_vector_memory(RowParser *p) {
    bool is_aligned = row_accept(p, "vmem[");
    if (!is_aligned && !row_accept(p, "vmemu["))
        return NULL;
    const Expr *address = row_expression(p);
    row_expect(p, "]");
    Expr *expr = expr_new(&p->exprs, EXPR_LOAD, NO_TYPE, &address, 1);
    expr->value = is_aligned;
    expr->vector = SLOT_VECTOR;
    return expr;
}

const Expr *row_network(RowParser *p, const char *name, const Expr **arguments, unsigned count) {
    const Network *network = network_named(name);
    if (!network || network->arity != count)
        row_reject(p, "no such function of vectors");
    Expr *expr = expr_new(&p->exprs, EXPR_NETWORK, NO_TYPE, arguments, count);
    expr->network = network;
    expr->vector = network->result ? (SlotKind)network->result : arguments[0]->vector;
    return expr;
}

const Expr *row_lane(RowParser *p, const Expr *whole, LaneType lane, const Expr *number) {
    if ((whole->vector == SLOT_VECTOR_PREDICATE) != (whole->vector && lane.type.width == 1))
        row_reject(p, "only a predicate has lanes of one bit");
    Expr *expr = expr_new(&p->exprs, EXPR_LANE, lane.type, (const Expr *[]){whole, number}, 2);
    expr->value = lane.is_zipped;
    return expr;
}

const Expr *row_each_lane(RowParser *p, SlotKind kind, LaneType lane, const Expr *value) {
    Expr *expr = expr_new(&p->exprs, EXPR_EACH_LANE, lane.type, &value, 1);
    expr->value = lane.is_zipped;
    expr->vector = kind;
    expr->by_lane = false;
    return expr;
}
