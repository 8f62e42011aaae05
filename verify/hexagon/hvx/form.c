#include "verify/hexagon/hvx/form.h"

#include "verify/hexagon/isa/meaning.h"

typedef struct OperandReader {
    Reader reader;
    const HvxOperands *operands;
} OperandReader;

static Term read_scalar(Reader *reader, Place place) {
    Term value = ((OperandReader *)reader)->operands->scalars[place - PLACE_OPERAND];
    g_assert(value);
    return value;
}

static const Vector *read_vector(Reader *reader, Place place) {
    const Vector *value = ((OperandReader *)reader)->operands->vectors[place - PLACE_OPERAND];
    g_assert(value);
    return value;
}

static const Vector *unknown_vector(Arena *arena, HexBus *bus, const char *name,
                                    const Vector *like) {
    Vector *vector = vector_new(arena, like->count, like->cell_width);
    unsigned width = like->cell_width == 1 ? 1 : 32;
    for (unsigned i = 0; i < like->count * like->cell_width / width; i++)
        vector_set_lane(vector, i,
                        bus->unknown(bus, arena_printf(arena, "%s[%u]", name, i), width));
    return vector;
}

void hvx_form_run(const HexForm *form, HvxOperands *operands, HexBus *bus, Arena *arena) {
    OperandReader own = {{read_scalar, read_vector, arena}, operands};
    Effects effects = meaning_run(form->meaning, &own.reader, bus);
    bool always = t_is_true(effects.when);
    for (unsigned i = 0; i < effects.write_count; i++) {
        struct Write write = effects.writes[i];
        if (write.place < PLACE_OPERAND) {
            operands->gathered = write.vector;
            continue;
        }
        unsigned index = write.place - PLACE_OPERAND;
        const Vector **vector = &operands->vectors[index];
        if (write.vector && !*vector && !always)
            *vector = unknown_vector(arena, bus, form->operands[index].name, write.vector);
        if (write.vector)
            *vector = vector_ite(arena, effects.when, write.vector, *vector);
        else
            operands->scalars[index] =
                always ? write.value : t_ite(effects.when, write.value, operands->scalars[index]);
    }
}
