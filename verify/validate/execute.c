// Runs one function on arguments that a user typed.
#include "support/clock.h"
#include "support/error.h"
#include "verify/ir/text.h"
#include "verify/validate/check.h"

static const Bits *parse_argument(const Unit *unit, LLVMValueRef parameter, const char *text,
                                  GError **error) {
    const Shape *shape = program_shape(unit->program, LLVMTypeOf(parameter));
    Bits *lanes = ARENA_NEW(unit->arena, Bits, shape->count);
    if (shape->problem)
        return lanes;
    if (*text != '@' || shape->count != 1 || !shape->fields->is_pointer)
        return value_parse(text, shape, lanes, error) ? lanes : NULL;
    const Symbol *symbol = image_symbol(unit->program->image, text + 1);
    if (!symbol) {
        fail(error, "there is no global named %s", text);
        return NULL;
    }
    lanes[0] = symbol->address;
    return lanes;
}

Result *unit_execute(Unit *unit, LLVMValueRef function, char *const *arguments,
                     const char *location, GError **error) {
    unit = unit_for(unit, function);
    static const Verdict VERDICTS[] = {[ENDING_RETURNED] = VERDICT_UNKNOWN,
                                       [ENDING_FAULT] = VERDICT_CRASHED,
                                       [ENDING_UNMODELLED] = VERDICT_UNSUPPORTED,
                                       [ENDING_TIMEOUT] = VERDICT_UNKNOWN};
    unsigned count = LLVMCountParams(function), given = g_strv_length((char **)arguments);
    if (given != count) {
        fail(error, "@%s takes %u argument%s, not %u", value_name(function), count,
             count == 1 ? "" : "s", given);
        return NULL;
    }
    const Bits **values = ARENA_NEW(unit->arena, const Bits *, count);
    for (unsigned i = 0; i < count; i++) {
        values[i] = parse_argument(unit, LLVMGetParam(function, i), arguments[i], error);
        if (!values[i])
            return NULL;
    }
    Simulation run = unit->target->simulate(unit->linked, function, values,
                                            clock_seconds() + unit->options->timeout_seconds);
    Result *result = result_new(value_name(function), location, VERDICTS[run.ending]);
    text_set(run.ending == ENDING_RETURNED ? &result->returned : &result->reason, run.text);
    result->packets = run.packets;
    if (run.ending == ENDING_RETURNED)
        text_set(&result->report, run.explained);
    return result;
}
