// Turns a meaning into terms. Each expression is asked for only as many low bits as its user needs,
// so "Rd = Rs + Rt" is one 32-bit sum, as in the IR, though its type has 33 bits.
#include "verify/hexagon/isa/builtins.h"
#include "verify/hexagon/isa/expr.h"

typedef struct Run {
    Reader *reader;
    HexBus *bus;
    Effects effects;
    Term *known; // by expr id, so that a load happens once
} Run;

static Term low_bits(Run *run, const Expr *expr, unsigned width);

static Term whole(Run *run, const Expr *expr) {
    return low_bits(run, expr, expr->type.width);
}

// In a width that holds the amount too.
static Term shift(Run *run, const Expr *expr, unsigned width, Term (*op)(Term, Term)) {
    Term amount = whole(run, expr->arguments[1]);
    unsigned wide = MAX(width, t_width(amount));
    return t_zext(op(low_bits(run, expr->arguments[0], wide), t_zext(amount, wide)), width);
}

static Term compare(Run *run, const Expr *expr) {
    IntType type = int_type_join(expr->arguments[0]->type, expr->arguments[1]->type);
    Term a = low_bits(run, expr->arguments[0], type.width);
    Term b = low_bits(run, expr->arguments[1], type.width);
    if (expr->kind == EXPR_EQUAL)
        return t_eq(a, b);
    return type.is_signed ? t_slt(a, b) : t_ult(a, b);
}

static Term join_lanes(Run *run, const Expr *expr) {
    unsigned width = expr->type.width / expr->count;
    Term joined = low_bits(run, expr->arguments[0], width);
    for (unsigned i = 1; i < expr->count; i++)
        joined = t_concat(low_bits(run, expr->arguments[i], width), joined);
    return joined;
}

static Term call_builtin(Run *run, const Expr *expr) {
    BuiltinCall call = {run->bus, .is_signed = expr->arguments[0]->type.is_signed, expr->type};
    for (unsigned i = 0; i < expr->count; i++)
        call.arguments[i] = whole(run, expr->arguments[i]);
    if (expr->builtin->unary)
        return expr->builtin->unary(call.arguments[0]);
    if (expr->builtin->binary)
        return expr->builtin->binary(call.arguments[0], call.arguments[1]);
    Term value = expr->builtin->general(&call);
    Term *saturated = &run->effects.saturated;
    if (call.saturated)
        *saturated = *saturated ? t_or(*saturated, call.saturated) : call.saturated;
    return value;
}

static Term in_full(Run *run, const Expr *expr) {
    unsigned width = expr->type.width;
    switch (expr->kind) {
    case EXPR_READ:
        return t_given(run->reader->read(run->reader, expr->value), run->effects.when);
    case EXPR_FIELD:
        return t_slice(low_bits(run, expr->arguments[0], expr->value + width), expr->value, width);
    case EXPR_LANES:
        return join_lanes(run, expr);
    case EXPR_LOAD:
        return run->bus->load(run->bus, run->effects.when, low_bits(run, expr->arguments[0], 32),
                              width / 8);
    case EXPR_SHIFT_RIGHT:
        return shift(run, expr, width, expr->type.is_signed ? t_ashr : t_lshr);
    case EXPR_NOT:
        return t_not(whole(run, expr->arguments[0]));
    case EXPR_CALL:
        return call_builtin(run, expr);
    default:
        return compare(run, expr);
    }
}

static Term choose(Run *run, const Expr *expr, unsigned width) {
    Term condition = whole(run, expr->arguments[0]);
    if (t_is_const(condition))
        return low_bits(run, expr->arguments[t_is_true(condition) ? 1 : 2], width);
    Term then = low_bits(run, expr->arguments[1], width);
    return t_ite(condition, then, low_bits(run, expr->arguments[2], width));
}

static Term low_bits(Run *run, const Expr *expr, unsigned width) {
    static Term (*const binary[])(Term, Term) = {
        [EXPR_ADD] = t_add, [EXPR_SUBTRACT] = t_sub, [EXPR_MULTIPLY] = t_mul,
        [EXPR_AND] = t_and, [EXPR_OR] = t_or,        [EXPR_XOR] = t_xor,
    };
    g_assert(width <= MAX_WIDTH);
    if (expr->kind >= EXPR_READ) {
        if (!run->known[expr->id])
            run->known[expr->id] = in_full(run, expr);
        Term value = run->known[expr->id];
        if (width == expr->type.width)
            return value;
        return t_extend(value, width, expr->type.is_signed);
    }
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return t_const(run->bus->terms, width, (Bits)expr->value);
    case EXPR_NEGATE:
        return t_neg(low_bits(run, expr->arguments[0], width));
    case EXPR_INVERT:
        return t_not(low_bits(run, expr->arguments[0], width));
    case EXPR_SHIFT_LEFT:
        return shift(run, expr, width, t_shl);
    case EXPR_SELECT:
        return choose(run, expr, width);
    default: {
        Term a = low_bits(run, expr->arguments[0], width);
        return binary[expr->kind](a, low_bits(run, expr->arguments[1], width));
    }
    }
}

static void run_statement(Run *run, const Statement *statement) {
    Effects *effects = &run->effects;
    const Expr *target = statement->target;
    switch (statement->kind) {
    case STATEMENT_GUARD:
        effects->when = whole(run, statement->value);
        break;
    case STATEMENT_ASSIGN:
        effects->writes[effects->write_count++] =
            (struct Write){target->value, low_bits(run, statement->value, target->type.width)};
        break;
    case STATEMENT_STORE: {
        Term value = low_bits(run, statement->value, target->type.width);
        run->bus->store(run->bus, effects->when, low_bits(run, target->arguments[0], 32), value);
        break;
    }
    case STATEMENT_JUMP:
    case STATEMENT_CALL:
        effects->target = low_bits(run, statement->value, 32);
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
    g_autofree Term *known = g_new0(Term, meaning->expr_count + 1);
    Run run = {reader, bus, {.when = t_bool(bus->terms, true)}, known};
    for (unsigned i = 0; i < meaning->statement_count; i++)
        run_statement(&run, &meaning->statements[i]);
    return run.effects;
}
