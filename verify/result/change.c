#include "verify/result/change.h"

// A function with no verdict has still passed its tests, the base's counterexample among them. A
// rule with none, or code with no model, may be as wrong as before.
static bool is_cured(const Result *result, const Result *base) {
    if (result->verdict == VERDICT_UNSUPPORTED)
        return base->verdict == VERDICT_CRASHED;
    return result->verdict != VERDICT_UNKNOWN || !result->kind;
}

static Change change_of(const Result *result, const Result *base) {
    // An input that was broken stays an old fault, unless its crash has become silent wrong code.
    if (result->verdict == VERDICT_CRASHED)
        return result_is_fault(base) ? CHANGE_SAME : CHANGE_REGRESSED;
    if (result->verdict == VERDICT_REFUTED)
        return base && base->verdict == VERDICT_REFUTED ? CHANGE_SAME : CHANGE_REGRESSED;
    if (result_is_fault(base))
        return is_cured(result, base) ? CHANGE_FIXED : CHANGE_SAME;
    bool is_undecided = verdict_exit_status(result->verdict) == EXIT_UNDECIDED;
    return is_undecided && (!base || base->verdict == VERDICT_PROVED) ? CHANGE_WEAKENED
                                                                      : CHANGE_SAME;
}

void result_judge_change(Result *result, const Result *base) {
    result->change = change_of(result, base);
    text_set(&result->base_verdict, base ? verdict_name(base->verdict) : BASE_ABSENT);
    text_set(&result->base_reason, base ? base->reason : NULL);
}

void result_leave_unjudged(Result *result) {
    result->change = CHANGE_WEAKENED;
    text_set(&result->base_verdict, verdict_name(VERDICT_UNKNOWN));
}

bool change_shows_difference(const Result *result) {
    bool has_no_code = result->verdict == VERDICT_CRASHED || result->declined;
    return result->verdict != VERDICT_IDENTICAL &&
           !(has_no_code && verdict_named(result->base_verdict) == result->verdict);
}

bool change_is_undecided(const Result *result) {
    return result->change == CHANGE_SAME && change_shows_difference(result) &&
           verdict_exit_status(result->verdict) == EXIT_UNDECIDED &&
           verdict_exit_status(verdict_named(result->base_verdict)) == EXIT_UNDECIDED;
}
