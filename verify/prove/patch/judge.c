#include "verify/prove/patch/judge.h"

#include "verify/prove/patch/new_fault.h"
#include "verify/result/change.h"

// The witnesses stay, since they lead to the code that the patch touches.
static void withdraw_verdict(Result **result, Verdict verdict, const char *reason) {
    Result *other = result_explained(NULL, NULL, verdict, reason);
    other->candidates = g_steal_pointer(&(*result)->candidates);
    struct_replace(result, other);
}

// An old fault excuses only the operands on which it shows.
static Change compare_faults(const SelectedRule *item, Result **result) {
    Result *found = NULL;
    Answer answer = rule_find_new_fault(item->prover, item->rule->record, item->base_prover,
                                        item->base_rule->record, &found);
    if (found)
        struct_replace(result, found);
    if (answer == ANSWER_UNKNOWN)
        text_format(&(*result)->reason, "%s; it is not known whether the patch adds to this fault",
                    (*result)->reason);
    return found ? CHANGE_REGRESSED : answer == ANSWER_NONE ? CHANGE_SAME : CHANGE_WEAKENED;
}

// Why the verdict cannot stand, or NULL.
static const char *doubt_about(Arena *arena, const SelectedRule *item, const Result *result,
                               Change change) {
    if (change == CHANGE_REGRESSED && item->edited_cxx)
        return arena_printf(arena, "%s; by its old meaning the rule is wrong: %s", item->edited_cxx,
                            result->reason);
    if (result->verdict != VERDICT_PROVED)
        return NULL;
    return item->edited_cxx ? item->edited_cxx : item->edited_instruction;
}

void rule_judge_change(const SelectedRule *item, Result **result, const Result *base) {
    g_autoptr(Arena) arena = arena_new();
    text_set(&(*result)->kind, prover_kind(item->prover, arena, item->rule->record));
    result_judge_change(*result, base);
    Change change = (*result)->change;
    if (item->is_removed) {
        change = result_is_fault(base) ? CHANGE_FIXED : CHANGE_SAME;
        withdraw_verdict(result, VERDICT_VACUOUS, "the patch removes it");
    } else {
        if (result_is_fault(*result) && change == CHANGE_SAME && !item->is_equal)
            change = compare_faults(item, result);
        const char *doubt = doubt_about(arena, item, *result, change);
        if (doubt) {
            withdraw_verdict(result, VERDICT_UNKNOWN, doubt);
            change = CHANGE_WEAKENED;
        }
    }
    // The result may be another by now.
    result_judge_change(*result, base);
    (*result)->change = change;
}
