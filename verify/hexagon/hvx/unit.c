#include "verify/hexagon/hvx/unit.h"

typedef struct Written {
    Term when; // NULL if nothing has written it
    const Vector *value;
} Written;

struct VectorUnit {
    Arena *arena;
    HexBus *bus;
    Term *registers;
    Written pending[HVX_REGISTER_COUNT], forwarded[HVX_REGISTER_COUNT];
};

VectorUnit *vector_unit_new(Arena *arena, HexBus *bus, Term *registers) {
    VectorUnit *unit = ARENA_NEW(arena, VectorUnit, 1);
    unit->arena = arena;
    unit->bus = bus;
    unit->registers = registers;
    return unit;
}

static const Vector *read_part(VectorUnit *unit, Place place) {
    Written forwarded = unit->forwarded[place - PLACE_HVX];
    if (forwarded.when && t_is_true(forwarded.when))
        return forwarded.value;
    const Vector *old = hvx_read(unit->arena, unit->bus, unit->registers, place - PLACE_HVX);
    return forwarded.when ? vector_ite(unit->arena, forwarded.when, forwarded.value, old) : old;
}

const Vector *vector_unit_read(VectorUnit *unit, const HexInstruction *instruction, Place place) {
    Place parts[MAX_PARTS];
    unsigned count = instruction_parts(instruction, place, parts);
    const Vector *low = read_part(unit, parts[0]);
    return count == 1 ? low : vector_pair(unit->arena, read_part(unit, parts[1]), low);
}

const Vector *vector_unit_new_value(VectorUnit *unit, const HexInstruction *producer,
                                    const Effects *effects, Place place) {
    for (unsigned i = 0; i < effects->write_count; i++) {
        Place parts[MAX_PARTS];
        unsigned count = instruction_parts(producer, effects->writes[i].place, parts);
        const Vector *value = effects->writes[i].vector;
        for (unsigned part = 0; part < count; part++)
            if (parts[part] == place)
                return count == 1 ? value : vector_half(unit->arena, value, part);
    }
    g_assert_not_reached();
}

static void add_write(VectorUnit *unit, Written *all, HvxRegister reg, Written write) {
    Written *earlier = &all[reg];
    if (earlier->when) {
        Term both = t_and(earlier->when, write.when);
        Arena *lasting = terms_arena(unit->bus->terms);
        if (!t_is_false(both))
            unit->bus->fault(unit->bus, both,
                             arena_printf(lasting, "the packet writes %s twice",
                                          hvx_register_name(lasting, reg)));
        write = (Written){t_or(earlier->when, write.when),
                          vector_ite(unit->arena, write.when, write.value, earlier->value)};
    }
    *earlier = write;
}

void vector_unit_write(VectorUnit *unit, const HexInstruction *instruction, Term when,
                       struct Write write) {
    Place parts[MAX_PARTS];
    unsigned count = instruction_parts(instruction, write.place, parts);
    Forwarding forwarding = instruction->meaning->forwarding;
    for (unsigned i = 0; i < count && parts[i] != PLACE_HVX + HVX_VTMP; i++) {
        Written part = {when,
                        count == 1 ? write.vector : vector_half(unit->arena, write.vector, i)};
        if (forwarding != FORWARD_TMP)
            add_write(unit, unit->pending, parts[i] - PLACE_HVX, part);
        if (forwarding != FORWARD_NONE)
            add_write(unit, unit->forwarded, parts[i] - PLACE_HVX, part);
    }
}

void vector_unit_commit(VectorUnit *unit) {
    for (HvxRegister reg = 0; reg < HVX_REGISTER_COUNT; reg++)
        if (unit->pending[reg].when)
            hvx_write(unit->bus, unit->registers, reg, unit->pending[reg].when,
                      unit->pending[reg].value);
}
