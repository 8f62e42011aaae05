// A loop that changes no memory but by one compare-and-swap is left by a failure in the state that
// it began with, but for the registers that it writes. So one attempt that starts with any values
// in those stands for each attempt, however many have failed.
#include "verify/r600/kernel.h"

typedef struct Effects {
    unsigned exchanges, others;
} Effects;

static void add_effects(const Control *control, Effects *effects) {
    if (control->kind == CONTROL_RAT && control->rat->kind == RAT_COMPARE)
        effects->exchanges++;
    else
        effects->others += control->kind >= CONTROL_EXPORT || control->kind == CONTROL_LOOP_START;
    if (!control->groups)
        return;
    FOR_EACH (Group, group, control->groups) {
        for (const Alu *alu = group->items; alu < group->items + group->count; alu++) {
            AluKind kind = alu->op->kind;
            if (alu_exchanges_if_equal(alu->op))
                effects->exchanges++;
            else
                effects->others += alu->is_relative || kind == ALU_KILL || kind == ALU_BARRIER ||
                                   (kind == ALU_LDS && alu->op->meaning);
        }
    }
}

const Control *retry_loop_at(const Microcode *code, unsigned address) {
    const Control *start = control_at(code, address);
    while (start->kind != CONTROL_LOOP_START && start > control_at(code, 0))
        start--;
    if (start->kind != CONTROL_LOOP_START || start->target <= address)
        return NULL;
    Effects effects = {0};
    for (const Control *control = start + 1; control < control_at(code, start->target); control++)
        add_effects(control, &effects);
    return effects.exchanges == 1 && !effects.others ? start : NULL;
}

static void forget(WorkItem *item, Term *place) {
    *place = item_leftover(item, "the failures of a compare-and-swap", t_bool(item->terms, true),
                           *place);
}

void retry_loop_generalise(WorkItem *item, const Control *start) {
    for (const Control *control = start; control < control_at(item->code, start->target);
         control++) {
        if (control->groups)
            FOR_EACH (Group, group, control->groups)
                for (const Alu *alu = group->items; alu < group->items + group->count; alu++)
                    if (alu->writes)
                        forget(item, item_register(item, alu->target, alu->channel));
        if (control->fetches)
            FOR_EACH (Fetch, fetch, control->fetches)
                for (unsigned i = 0; i < CHANNELS; i++)
                    if (fetch->to[i] != SELECT_MASKED)
                        forget(item, item_register(item, fetch->target, i));
    }
    for (unsigned i = HELD_OLD_VALUE; i < HELD_COUNT; i++)
        forget(item, &item->held[i]);
}
