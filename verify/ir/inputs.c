// The inputs of a run, under the names that both sides and the reports share.
#include "verify/ir/run.h"

char *input_memory_name(Arena *arena, unsigned epoch) {
    return arena_printf(arena, "memory%u", epoch);
}

Term input_memory(Terms *terms, unsigned epoch) {
    return t_memory_var(terms, input_memory_name(terms_arena(terms), epoch));
}

char *input_argument_name(Arena *arena, unsigned argument, unsigned lane) {
    return arena_printf(arena, "argument%u.%u", argument, lane);
}

char *input_result_name(Arena *arena, unsigned epoch, unsigned lane, unsigned width) {
    return arena_printf(arena, "result%u.%u.i%u", epoch, lane, width);
}

Value input_value(Run *run, const Shape *shape, bool is_result, unsigned which) {
    Value value = value_new(run->terms, shape);
    for (unsigned f = 0; f < shape->field_count; f++) {
        const Field *field = &shape->fields[f];
        Hint hint = field->is_float ? HINT_FLOAT : field->is_pointer ? HINT_POINTER : HINT_INTEGER;
        for (unsigned i = field->first; i < field->first + field->count; i++) {
            const char *name = is_result ? input_result_name(run->arena, which, i, field->width)
                                         : input_argument_name(run->arena, which, i);
            Term bits = t_var(run->terms, name, field->width, hint);
            // A pointer lies within its space.
            if (field->is_pointer)
                bits =
                    t_and(bits, t_like(bits, program_space(run->program, field->space)->size - 1));
            value.lanes[i] = lane_of(bits);
        }
    }
    return value;
}
