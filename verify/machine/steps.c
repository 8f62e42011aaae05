#include "verify/machine/steps.h"

enum { MAX_STEPS = 20000, WORD_BITS = 32 };

StepLog *step_log_new(Arena *arena) {
    StepLog log = {arena, .steps = arena_array(arena, sizeof(MachineStep))};
    return arena_copy(arena, &log, sizeof log);
}

bool step_log_is_full(const StepLog *log) {
    return log->steps->len == MAX_STEPS;
}

MachineStep *step_log_add(StepLog *log, uint32_t pc, const char *text, const char *mnemonic) {
    if (step_log_is_full(log))
        return NULL;
    MachineStep step = {pc,
                        log->cycles,
                        arena_printf(log->arena, "%s", text),
                        arena_printf(log->arena, "%s", mnemonic),
                        .reads = arena_array(log->arena, sizeof(StepValue)),
                        .writes = arena_array(log->arena, sizeof(StepValue))};
    g_array_append_val(log->steps, step);
    return &g_array_index(log->steps, MachineStep, log->steps->len - 1);
}

StepValue step_value(StepPlace place, Term value) {
    bool has_word = value && t_is_const(value) && t_width(value) <= WORD_BITS;
    return (StepValue){place, .word = has_word ? t_value(value) : 0, has_word};
}
