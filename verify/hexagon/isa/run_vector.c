// Runs the parts of a meaning that work on HVX vectors, a lane at a time.
#include "verify/hexagon/hvx/memory.h"
#include "verify/hexagon/hvx/networks.h"
#include "verify/hexagon/isa/expr.h"
#include "verify/hexagon/isa/run.h"

int64_t run_index(const RowRun *run, const Expr *expr) {
    int64_t a = expr->count > 0 ? run_index(run, expr->arguments[0]) : 0;
    int64_t b = expr->count > 1 ? run_index(run, expr->arguments[1]) : 0;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return expr->value;
    case EXPR_LANE_NUMBER:
        return run->lane;
    case EXPR_VECTOR_BYTES:
        return run->bus->vector_bytes;
    case EXPR_SELECT:
        return a ? b : run_index(run, expr->arguments[2]);
    case EXPR_NEGATE:
        return -a;
    case EXPR_INVERT:
        return ~a;
    case EXPR_NOT:
        return !a;
    default:
        return expr_fold(expr->kind, a, b);
    }
}

static const Vector *run_vector(RowRun *run, const Expr *expr);

// Lane numbers wrap round. A zipped pair has its even lanes in its low half.
static unsigned place_of(uint64_t number, unsigned count, bool is_zipped) {
    number %= count;
    return is_zipped ? number / 2 + number % 2 * count / 2 : number;
}

// A vector or a scalar, cut into lanes.
typedef struct Table {
    const Vector *vector;
    Term scalar;
    unsigned count, width;
    bool is_zipped;
} Table;

static Table table_of(RowRun *run, const Expr *lane) {
    const Expr *whole = lane->arguments[0];
    Table table = {.width = lane->type.width, .is_zipped = lane->value};
    if (whole->vector)
        table.vector = run_vector(run, whole);
    else
        table.scalar = run_low_bits(run, whole, whole->type.width);
    table.count =
        (table.vector ? table.vector->count * table.vector->cell_width : whole->type.width) /
        table.width;
    return table;
}

static Term entry(const Table *table, uint64_t number) {
    unsigned place = place_of(number, table->count, table->is_zipped);
    return table->vector ? vector_lane(table->vector, place, table->width)
                         : t_slice(table->scalar, place * table->width, table->width);
}

// Picks among the 2^bits entries from `first` on, by that many low bits of `number`.
static Term look_up(const Table *table, Term number, unsigned first, unsigned bits) {
    if (!bits)
        return entry(table, first);
    Term is_high = t_slice(number, --bits, 1);
    if (t_is_const(is_high))
        return look_up(table, number, first + (t_is_true(is_high) << bits), bits);
    Term high = look_up(table, number, first + (1U << bits), bits);
    return t_ite(is_high, high, look_up(table, number, first, bits));
}

static bool is_fixed(const Expr *expr) {
    return expr->is_index || expr->kind == EXPR_CONSTANT;
}

Term run_lane(RowRun *run, const Expr *expr) {
    Table table = table_of(run, expr);
    if (is_fixed(expr->arguments[1]))
        return entry(&table, run_index(run, expr->arguments[1]));
    unsigned bits = g_bit_storage(table.count) - 1;
    Term number = run_low_bits(run, expr->arguments[1], bits);
    return t_is_const(number) ? entry(&table, t_value(number)) : look_up(&table, number, 0, bits);
}

// A lane that is only moved keeps its cells, and makes no term.
static void fill_lane(RowRun *run, Vector *vector, unsigned place, const Expr *value,
                      unsigned width) {
    while (value->kind == EXPR_SELECT && value->arguments[0]->is_index)
        value = value->arguments[run_index(run, value->arguments[0]) ? 1 : 2];
    if (value->kind != EXPR_LANE || value->type.width != width || !value->arguments[0]->vector ||
        !is_fixed(value->arguments[1])) {
        vector_set_lane(vector, place, run_low_bits(run, value, width));
        return;
    }
    Table table = table_of(run, value);
    g_assert(table.vector);
    size_t cells = width / vector->cell_width;
    size_t from = place_of(run_index(run, value->arguments[1]), table.count, table.is_zipped);
    memcpy(vector->cells + place * cells, table.vector->cells + from * cells, cells * sizeof(Cell));
}

static void run_conditions(RowRun *run, const Expr *condition, unsigned count, Term *conditions) {
    for (run->lane = 0; run->lane < count; run->lane++)
        conditions[run->lane] = run_low_bits(run, condition, 1);
}

static const Vector *each_lane(RowRun *run, const Expr *expr, const Expr *value,
                               const Term *enabled) {
    unsigned width = expr->type.width, bytes = run->bus->vector_bytes;
    unsigned cells = expr->vector == SLOT_VECTOR_PAIR ? 2 * bytes : bytes;
    // Bytes that are selected by one condition stay one lane.
    if (width == 8 && !expr->value && value->kind == EXPR_SELECT &&
        !value->arguments[0]->is_index) {
        Term conditions[2 * MAX_VECTOR_BYTES];
        run_conditions(run, value->arguments[0], cells, conditions);
        const Vector *then = each_lane(run, expr, value->arguments[1], enabled);
        return vector_blend(run->reader->arena, conditions, then,
                            each_lane(run, expr, value->arguments[2], enabled));
    }
    Vector *vector = vector_new(run->reader->arena, cells, width == 1 ? 1 : 8);
    unsigned count = cells * vector->cell_width / width;
    for (run->lane = 0; run->lane < count; run->lane++) {
        run->lane_enabled = enabled ? enabled[run->lane] : NULL;
        fill_lane(run, vector, place_of(run->lane, count, expr->value), value, width);
    }
    return vector;
}

static const Vector *call_network(RowRun *run, const Expr *expr) {
    NetworkCall call = {.arena = run->reader->arena, .bus = run->bus};
    for (unsigned i = 0; i < expr->count; i++) {
        if (expr->arguments[i]->vector)
            call.vectors[i] = run_vector(run, expr->arguments[i]);
        else
            call.control = run_low_bits(run, expr->arguments[i], 32);
    }
    return expr->network->run(&call);
}

static const Vector *run_vector(RowRun *run, const Expr *expr) {
    const Vector **known = &run->known[expr->id].vector;
    if (*known)
        return *known;
    unsigned lane = run->lane;
    Term lane_enabled = run->lane_enabled;
    if (expr->kind == EXPR_READ)
        *known = run->reader->read_vector(run->reader, expr->value);
    else if (expr->kind == EXPR_LOAD)
        *known = hvx_load(run->reader->arena, run->bus, run->effects.when,
                          run_low_bits(run, expr->arguments[0], 32), expr->value);
    else if (expr->kind == EXPR_EACH_LANE)
        *known = each_lane(run, expr, expr->arguments[0], NULL);
    else
        *known = call_network(run, expr);
    run->lane = lane;
    run->lane_enabled = lane_enabled;
    return *known;
}

void run_vector_assignment(RowRun *run, const Statement *statement) {
    const Expr *value = statement->value;
    struct Write write = {.place = statement->target->value};
    if (statement->where) {
        Term enabled[MAX_VECTOR_BYTES];
        run_conditions(run, statement->where, run->bus->vector_bytes, enabled);
        Vector *gathered = (Vector *)each_lane(run, value, value->arguments[0], enabled);
        gathered->enabled = vector_of(run->reader->arena, enabled, gathered->count);
        write.vector = gathered;
    } else {
        write.vector = run_vector(run, value);
    }
    run->effects.writes[run->effects.write_count++] = write;
}

// Each lane is stored before the next is worked out, so sums to one address add up.
static void scatter(RowRun *run, const Statement *statement) {
    unsigned width = statement->target->type.width;
    for (run->lane = 0; run->lane < run->bus->vector_bytes * 8 / width; run->lane++) {
        run->lane_enabled = run_low_bits(run, statement->where, 1);
        Term value = run_low_bits(run, statement->value, width);
        run->bus->store(run->bus, t_and(run->effects.when, run->lane_enabled),
                        run_low_bits(run, statement->target->arguments[0], 32), value);
    }
}

void run_vector_store(RowRun *run, const Statement *statement) {
    const Expr *target = statement->target;
    if (!target->vector) {
        scatter(run, statement);
        return;
    }
    const Vector *value = run_vector(run, statement->value);
    Term enabled[MAX_VECTOR_BYTES];
    if (statement->where)
        run_conditions(run, statement->where, value->count, enabled);
    for (unsigned i = 0; value->enabled && i < value->count; i++)
        enabled[i] = vector_lane(value->enabled, i, 1);
    hvx_store(run->bus, run->effects.when, run_low_bits(run, target->arguments[0], 32),
              target->value, value, statement->where || value->enabled ? enabled : NULL);
}
