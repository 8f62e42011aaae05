// Turns a meaning into terms. Each expression is asked for only as many low bits as its user needs,
// so "Rd = Rs + Rt" is one 32-bit sum, as in the IR, though its type has 33 bits.
#include "verify/hexagon/isa/run.h"

#include "verify/hexagon/isa/builtins.h"
#include "verify/hexagon/isa/expr.h"

static Term whole(RowRun *run, const Expr *expr) {
    return run_low_bits(run, expr, expr->type.width);
}

// In a width that holds the amount too.
static Term shift(RowRun *run, const Expr *expr, unsigned width, Term (*op)(Term, Term)) {
    Term amount = whole(run, expr->arguments[1]);
    unsigned wide = MAX(width, t_width(amount));
    return t_zext(op(run_low_bits(run, expr->arguments[0], wide), t_zext(amount, wide)), width);
}

static Term compare(RowRun *run, const Expr *expr) {
    IntType type = int_type_join(expr->arguments[0]->type, expr->arguments[1]->type);
    Term a = run_low_bits(run, expr->arguments[0], type.width);
    Term b = run_low_bits(run, expr->arguments[1], type.width);
    if (expr->kind == EXPR_EQUAL)
        return t_eq(a, b);
    return type.is_signed ? t_slt(a, b) : t_ult(a, b);
}

static Term join_lanes(RowRun *run, const Expr *expr) {
    unsigned width = expr->type.width / expr->count;
    Term joined = run_low_bits(run, expr->arguments[0], width);
    for (unsigned i = 1; i < expr->count; i++)
        joined = t_concat(run_low_bits(run, expr->arguments[i], width), joined);
    return joined;
}

static Term call_builtin(RowRun *run, const Expr *expr) {
    BuiltinCall call = {run->bus, .is_signed = expr->arguments[0]->type.is_signed, expr->type};
    for (unsigned i = 0; i < expr->count; i++)
        call.arguments[i] = whole(run, expr->arguments[i]);
    if (expr->builtin->unary)
        return expr->builtin->unary(call.arguments[0]);
    if (expr->builtin->binary)
        return expr->builtin->binary(call.arguments[0], call.arguments[1]);
    Term value = expr->builtin->general(&call);
    Term *saturated = &run->effects.saturated;
    // HVX saturates without a trace in USR.
    if (call.saturated && !expr->by_lane)
        *saturated = *saturated ? t_or(*saturated, call.saturated) : call.saturated;
    return value;
}

static Term in_full(RowRun *run, const Expr *expr) {
    unsigned width = expr->type.width;
    switch (expr->kind) {
    case EXPR_READ:
        return t_given(run->reader->read(run->reader, expr->value), run->effects.when);
    case EXPR_FIELD:
        return t_slice(run_low_bits(run, expr->arguments[0], expr->value + width), expr->value,
                       width);
    case EXPR_LANES:
        return join_lanes(run, expr);
    case EXPR_LOAD:
        return run->bus->load(run->bus,
                              run->lane_enabled ? t_and(run->effects.when, run->lane_enabled)
                                                : run->effects.when,
                              run_low_bits(run, expr->arguments[0], 32), width / 8);
    case EXPR_SHIFT_RIGHT:
        return shift(run, expr, width, expr->type.is_signed ? t_ashr : t_lshr);
    case EXPR_NOT:
        return t_not(whole(run, expr->arguments[0]));
    case EXPR_LANE:
        return run_lane(run, expr);
    case EXPR_CALL:
        return call_builtin(run, expr);
    default:
        return compare(run, expr);
    }
}

static Term choose(RowRun *run, const Expr *expr, unsigned width) {
    Term condition = whole(run, expr->arguments[0]);
    if (t_is_const(condition))
        return run_low_bits(run, expr->arguments[t_is_true(condition) ? 1 : 2], width);
    Term then = run_low_bits(run, expr->arguments[1], width);
    return t_ite(condition, then, run_low_bits(run, expr->arguments[2], width));
}

Term run_low_bits(RowRun *run, const Expr *expr, unsigned width) {
    static Term (*const binary[])(Term, Term) = {
        [EXPR_ADD] = t_add, [EXPR_SUBTRACT] = t_sub, [EXPR_MULTIPLY] = t_mul,
        [EXPR_AND] = t_and, [EXPR_OR] = t_or,        [EXPR_XOR] = t_xor,
    };
    g_assert(width <= MAX_WIDTH && !expr->vector);
    if (expr->is_index)
        return t_const(run->bus->terms, width, (Bits)run_index(run, expr));
    if (expr->kind >= EXPR_READ) {
        Known *known = &run->known[expr->id];
        if (!known->value || (expr->by_lane && known->lane != run->lane))
            *known = (Known){.value = in_full(run, expr), .lane = run->lane};
        Term value = known->value;
        if (width == expr->type.width)
            return value;
        return t_extend(value, width, expr->type.is_signed);
    }
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return t_const(run->bus->terms, width, (Bits)expr->value);
    case EXPR_NEGATE:
        return t_neg(run_low_bits(run, expr->arguments[0], width));
    case EXPR_INVERT:
        return t_not(run_low_bits(run, expr->arguments[0], width));
    case EXPR_SHIFT_LEFT:
        return shift(run, expr, width, t_shl);
    case EXPR_SELECT:
        return choose(run, expr, width);
    default: {
        Term a = run_low_bits(run, expr->arguments[0], width);
        return binary[expr->kind](a, run_low_bits(run, expr->arguments[1], width));
    }
    }
}

static void run_statement(RowRun *run, const Statement *statement) {
    Effects *effects = &run->effects;
    const Expr *target = statement->target;
    if ((statement->kind == STATEMENT_ASSIGN || statement->kind == STATEMENT_STORE) &&
        (target->vector || statement->where)) {
        (statement->kind == STATEMENT_STORE ? run_vector_store : run_vector_assignment)(run,
                                                                                        statement);
        return;
    }
    switch (statement->kind) {
    case STATEMENT_GUARD:
        effects->when = whole(run, statement->value);
        break;
    case STATEMENT_ASSIGN:
        effects->writes[effects->write_count++] = (struct Write){
            target->value, .value = run_low_bits(run, statement->value, target->type.width)};
        break;
    case STATEMENT_STORE: {
        Term value = run_low_bits(run, statement->value, target->type.width);
        run->bus->store(run->bus, effects->when, run_low_bits(run, target->arguments[0], 32),
                        value);
        break;
    }
    case STATEMENT_JUMP:
    case STATEMENT_CALL:
        effects->target = run_low_bits(run, statement->value, 32);
        effects->is_call = statement->kind == STATEMENT_CALL;
        break;
    case STATEMENT_FAULT: {
        Term when = t_and(effects->when, whole(run, statement->value));
        if (!t_is_false(when))
            run->bus->fault(run->bus, when, statement->text);
        break;
    }
    case STATEMENT_ASSUME:
        run->bus->assume(run->bus, statement->text);
        break;
    }
}

Effects meaning_run(const HexMeaning *meaning, Reader *reader, HexBus *bus) {
    g_autofree Known *known = g_new0(Known, meaning->expr_count + 1);
    RowRun run = {reader, bus, {.when = t_bool(bus->terms, true)}, .known = known};
    for (unsigned i = 0; i < meaning->statement_count; i++)
        run_statement(&run, &meaning->statements[i]);
    return run.effects;
}
