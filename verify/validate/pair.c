#include "verify/validate/pair.h"

#include "support/clock.h"
#include "verify/ir/program.h"
#include "verify/validate/identical.h"

// A crash that comes every time is believed after the first of these. One that comes and goes gets
// the second, in which it must come as often.
enum { STEADY_ROUNDS = 4, UNSTEADY_ROUNDS = 16 };
// A hang must outlast the other side's time this many times over.
static const double HANG_FACTOR = 4;

typedef struct Attempt {
    Compiled compiled;
    double seconds;
    ValidateOptions options; // the unit borrows them
    Unit *unit;
    GError *link_error;
} Attempt;

struct Pair {
    PairJob job;
    Attempt sides[SIDES];
    Arena *arena;
    ObjectDiff *diff; // if both compile
    char *rare_crash; // the reason for a result of RARE_CRASH
    bool is_settled, has_recompiled_base;
};

static Side other_side(Side side) {
    return side == SIDE_OWN ? SIDE_BASE : SIDE_OWN;
}

static Compiled compile(const Pair *pair, Side side, double seconds) {
    const PairJob *job = &pair->job;
    return validate_compile(job->backends[side], &job->options->flags, job->module, seconds);
}

// A crash on stray memory depends on what the backend's process has compiled before.
static Compiled compile_afresh(const Pair *pair, Side side) {
    backend_restart(pair->job.backends[side]);
    return compile(pair, side, pair->job.compile_seconds);
}

static void clear_attempt(Attempt *attempt) {
    g_clear_pointer(&attempt->unit, unit_free);
    g_clear_error(&attempt->link_error);
    compiled_clear(&attempt->compiled);
}

bool pair_compiles(const Pair *pair) {
    return pair->sides[SIDE_OWN].compiled.output && pair->sides[SIDE_BASE].compiled.output;
}

// Takes `compiled`.
static void adopt(Pair *pair, Side side, Compiled *compiled) {
    clear_attempt(&pair->sides[side]);
    pair->sides[side].compiled = *compiled;
    *compiled = (Compiled){0};
    pair->diff = pair_compiles(pair) ? object_diff_new(pair->arena, pair->job.module,
                                                       pair->job.options->flags.target,
                                                       pair->sides[SIDE_OWN].compiled.output,
                                                       pair->sides[SIDE_BASE].compiled.output)
                                     : NULL;
}

Pair *pair_new(const PairJob *job) {
    Pair *pair = g_new(Pair, 1);
    *pair = (Pair){*job, .arena = arena_new()};
    for (Side side = 0; side < SIDES; side++) {
        double start = clock_seconds();
        Compiled compiled = job->objects[side]
                                ? (Compiled){COMPILE_OK, .output = g_bytes_ref(job->objects[side])}
                                : compile(pair, side, job->compile_seconds);
        pair->sides[side].seconds = clock_seconds() - start;
        adopt(pair, side, &compiled);
    }
    return pair;
}

void pair_free(Pair *pair) {
    for (Side side = 0; side < SIDES; side++)
        clear_attempt(&pair->sides[side]);
    arena_free(pair->arena);
    g_free(pair->rare_crash);
    g_free(pair);
}

static bool has_crashed(const Pair *pair, Side side) {
    return pair->sides[side].compiled.status == COMPILE_CRASHED;
}

static void wait_longer(Pair *pair, Side side) {
    double seconds = MAX(validate_compile_seconds(pair->job.options, pair->job.module),
                         HANG_FACTOR * pair->sides[other_side(side)].seconds);
    if (seconds <= pair->job.compile_seconds)
        return;
    Compiled again = compile(pair, side, seconds);
    adopt(pair, side, &again);
}

// Only `side` has crashed, which may be chance. A fix is not worth many rounds.
static void repeat_crash(Pair *pair, Side side) {
    Side other = other_side(side);
    g_auto(Compiled) success = {0};
    unsigned crashes = 1, round = 1;
    for (; round < (side == SIDE_BASE ? 2U
                    : success.output  ? UNSTEADY_ROUNDS
                                      : STEADY_ROUNDS);
         round++) {
        g_auto(Compiled) theirs =
            pair->job.objects[other] ? (Compiled){0} : compile_afresh(pair, other);
        if (theirs.status == COMPILE_CRASHED) {
            adopt(pair, other, &theirs);
            return;
        }
        g_auto(Compiled) again = compile_afresh(pair, side);
        crashes += again.status == COMPILE_CRASHED;
        if (again.output && !success.output)
            success.output = g_bytes_ref(again.output);
    }
    if (!success.output || crashes >= STEADY_ROUNDS)
        return;
    if (side == SIDE_OWN)
        pair->rare_crash =
            g_strdup_printf("the backend crashed in %u of %u tries, and the base in none: %s",
                            crashes, round, pair->sides[side].compiled.reason);
    adopt(pair, side, &success);
}

static void settle_crash(Pair *pair) {
    if (pair->is_settled || has_crashed(pair, SIDE_OWN) == has_crashed(pair, SIDE_BASE))
        return;
    pair->is_settled = true;
    Side side = has_crashed(pair, SIDE_OWN) ? SIDE_OWN : SIDE_BASE;
    if (signature_is_hang(pair->sides[side].compiled.signature))
        wait_longer(pair, side);
    else
        repeat_crash(pair, side);
}

// Whether the base, whose code may vary from run to run, now gives other code.
static bool recompile_base(Pair *pair) {
    if (pair->has_recompiled_base || !pair_compiles(pair) || pair->job.objects[SIDE_BASE])
        return false;
    pair->has_recompiled_base = true;
    for (unsigned round = 1; round < STEADY_ROUNDS; round++) {
        g_auto(Compiled) again = compile_afresh(pair, SIDE_BASE);
        if (again.output && !g_bytes_equal(again.output, pair->sides[SIDE_BASE].compiled.output)) {
            adopt(pair, SIDE_BASE, &again);
            return true;
        }
    }
    return false;
}

bool pair_is_identical(const Pair *pair, LLVMValueRef function) {
    return pair->diff && object_diff_is_identical(pair->diff, function);
}

Unit *pair_unit(Pair *pair, Side side) {
    Attempt *attempt = &pair->sides[side];
    attempt->options = *pair->job.options;
    if (side == SIDE_BASE) {
        attempt->options.confirm = attempt->options.with_values = false;
        attempt->options.certifier = NULL;
    }
    if (attempt->compiled.output && !attempt->unit && !attempt->link_error)
        attempt->unit = unit_new(pair->job.validator, pair->job.backends[side], pair->job.module,
                                 attempt->compiled.output, &attempt->options, &attempt->link_error);
    return attempt->unit;
}

static const char *name_of(LLVMValueRef function) {
    return function ? value_name(function) : WHOLE_MODULE;
}

Result *pair_check(Pair *pair, Side side, LLVMValueRef function, const char *location) {
    Attempt *attempt = &pair->sides[side];
    Unit *unit = pair_unit(pair, side);
    if (!attempt->compiled.output) {
        Result *failure = validate_failure(&attempt->compiled, name_of(function), location,
                                           clock_seconds() - attempt->seconds);
        failure->declined = attempt->compiled.status == COMPILE_DECLINED;
        return failure;
    }
    if (!unit)
        return validate_link_failure(attempt->link_error, name_of(function), location);
    if (function)
        return unit_validate(unit, function, location);
    Result *data = unit_validate_data(unit, location);
    return data ? data : result_new(WHOLE_MODULE, location, VERDICT_PROVED);
}

// How `side` fares on the counterexample of the other side's `fault`. NULL if there is none.
static Result *cross_check(Pair *pair, Side side, LLVMValueRef function, const Result *fault) {
    Unit *unit = function && fault->counterexample ? pair_unit(pair, side) : NULL;
    if (!unit)
        return NULL;
    pair->sides[side].options.hint = fault->counterexample;
    pair->sides[side].options.hint_only = true;
    return unit_validate(unit, function, fault->location);
}

// Both sides are refuted, and the base is right where `own` goes wrong. That is a second fault if
// the first is still there. But one that reads a stray register moves with the allocation.
static bool has_second_fault(Pair *pair, LLVMValueRef function, const Result *own,
                             const Result *base) {
    if (!own->counterexample)
        return base->counterexample;
    if (own->counterexample->registers || !base->counterexample || base->counterexample->registers)
        return false;
    g_autoptr(Result) first = cross_check(pair, SIDE_OWN, function, base);
    return result_is_fault(first);
}

Result *pair_conclude(Pair *pair, LLVMValueRef function, Result *own) {
    g_autoptr(Result) base = cross_check(pair, SIDE_BASE, function, own);
    bool is_shared = result_is_fault(base);
    if (!is_shared)
        struct_replace(&base, pair_check(pair, SIDE_BASE, function, own->location));
    // Nothing is fixed that only our search has missed.
    if (!result_is_fault(own) && own->verdict != VERDICT_PROVED) {
        g_autoptr(Result) hinted = cross_check(pair, SIDE_OWN, function, base);
        if ((is_shared = result_is_fault(hinted)))
            struct_replace(&own, struct_ref(hinted));
    }
    result_judge_change(own, base);
    if (!is_shared && own->verdict == VERDICT_REFUTED && base->verdict == VERDICT_REFUTED &&
        has_second_fault(pair, function, own, base))
        own->change = CHANGE_REGRESSED;
    return own;
}

static Result *judge_once(Pair *pair, LLVMValueRef function, const char *location) {
    if (!pair_is_identical(pair, function))
        return pair_conclude(pair, function, pair_check(pair, SIDE_OWN, function, location));
    Result *result = result_new(name_of(function), location, VERDICT_IDENTICAL);
    result_judge_change(result, result);
    return result;
}

Result *pair_judge(Pair *pair, LLVMValueRef function, const char *location) {
    double start = clock_seconds();
    settle_crash(pair);
    Result *result = judge_once(pair, function, location);
    if (result->change == CHANGE_REGRESSED && recompile_base(pair))
        struct_replace(&result, judge_once(pair, function, location));
    if (pair->rare_crash && result->change != CHANGE_REGRESSED) {
        struct_replace(&result, result_explained(name_of(function), location, VERDICT_UNKNOWN,
                                                 pair->rare_crash));
        text_set(&result->signature, RARE_CRASH);
        result_leave_unjudged(result);
    }
    result_time(result, start);
    return result;
}
