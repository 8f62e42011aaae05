// Moves values between lanes and the places that the calling convention gives them.
#include "verify/hexagon/abi.h"
#include "verify/hexagon/isa/status.h"

enum { WORD = 32 };

const char *abi_part_name(Arena *arena, const Part *part) {
    if (part->on_stack)
        return arena_printf(arena, "sp+%u", part->place);
    if (part->vector_words)
        return arena_printf(arena, "v%u.w[%u]",
                            (part->place - HEX_REGISTER_COUNT) / part->vector_words,
                            (part->place - HEX_REGISTER_COUNT) % part->vector_words);
    if (part->width == WORD)
        return arena_printf(arena, "r%u", part->place);
    return arena_printf(arena, "r%u:%u", part->place + 1, part->place);
}

Term abi_read_part(Cpu *cpu, Term when, const Part *part) {
    const Term *r = cpu->registers;
    if (part->on_stack)
        return cpu->bus.load(&cpu->bus, when, t_offset(r[HEX_SP], part->place), part->width / 8);
    return part->width == WORD ? r[part->place] : t_concat(r[part->place + 1], r[part->place]);
}

static void write_part(Cpu *cpu, Term when, const Part *part, Term value) {
    Term *r = cpu->registers;
    if (part->on_stack) {
        cpu->bus.store(&cpu->bus, when, t_offset(r[HEX_SP], part->place), value);
        return;
    }
    for (unsigned i = 0; i < part->width / WORD; i++)
        r[part->place + i] = t_ite(when, t_slice(value, i * WORD, WORD), r[part->place + i]);
}

static unsigned bits_held(const Shape *shape, const Part *part) {
    return MIN(shape->widths[part->first] - part->skip, part->stride);
}

Term abi_pack(const Passing *passing, const Part *part, const Term *lanes, Term noise) {
    unsigned held = bits_held(passing->shape, part);
    Term packed = NULL;
    for (unsigned i = 0; i < part->count; i++) {
        Term bits = t_slice(lanes[part->first + i], part->skip, held);
        if (passing->extension != EXTEND_NONE)
            return t_extend(bits, part->width, passing->extension == EXTEND_SIGN);
        unsigned start = i * part->stride + held;
        unsigned end = i + 1 < part->count ? (i + 1) * part->stride : part->width;
        if (start < end)
            bits = t_concat(t_slice(noise, start, end - start), bits);
        packed = packed ? t_concat(bits, packed) : bits;
    }
    return packed;
}

static unsigned natural_alignment(const Shape *shape) {
    unsigned alignment = HEX_STACK_ALIGNMENT;
    for (unsigned i = 0; i < shape->field_count; i++)
        alignment = MIN(alignment, piece_bytes(alignment, shape->fields[i].offset,
                                               MAX(shape->fields[i].width / 8, 1)));
    return alignment;
}

Term abi_spread(const Field *field, const Term *lanes) {
    Term byte = NULL;
    for (unsigned i = 0; i < field->count; i++) {
        Term share = t_sext(lanes[field->first + i], 8 / field->count);
        byte = byte ? t_concat(share, byte) : share;
    }
    return byte;
}

Term *abi_read(Cpu *cpu, Term when, const Passing *passing, const Shape *shape, Term hidden) {
    Terms *terms = cpu->bus.terms;
    Term *lanes = ARENA_NEW(terms_arena(terms), Term, shape->count);
    if (passing->in_memory) {
        Term copy = t_memory_filled(t_const(terms, 8, 0)), start = t_like(hidden, 0);
        unsigned alignment = natural_alignment(shape);
        for (unsigned done = 0, bytes = 0; done < shape->bytes; done += bytes) {
            bytes = piece_bytes(alignment, done, shape->bytes - done);
            copy = t_store(copy, t_offset(start, done),
                           cpu->bus.load(&cpu->bus, when, t_offset(hidden, done), bytes));
        }
        shape_load(shape, copy, start, alignment, lanes);
        for (unsigned f = 0; f < shape->field_count; f++) {
            const Field *field = &shape->fields[f];
            for (unsigned i = 0; abi_is_spread(passing, field) && i < field->count; i++)
                lanes[field->first + i] = t_slice(t_load(copy, field_last_byte(field, start), 1),
                                                  i * 8 / field->count, 1);
        }
        return lanes;
    }
    FOR_EACH (Part, part, passing->parts) {
        Term value = abi_read_part(cpu, when, part);
        for (unsigned i = 0; i < part->count; i++) {
            Term bits = t_slice(value, i * part->stride, bits_held(shape, part)),
                 *lane = &lanes[part->first + i];
            *lane = part->skip ? t_concat(bits, *lane) : bits;
        }
    }
    return lanes;
}

void abi_write(Cpu *cpu, Term when, const Passing *passing, const Term *lanes, Term hidden) {
    Terms *terms = cpu->bus.terms;
    if (passing->in_memory) {
        Term zero = t_const(terms, 8, 0), start = t_like(hidden, 0);
        unsigned alignment = natural_alignment(passing->shape), size = passing->shape->bytes;
        Term copy =
            shape_store(passing->shape, t_memory_filled(zero), start, alignment, lanes, NULL);
        for (unsigned f = 0; f < passing->shape->field_count; f++) {
            const Field *field = &passing->shape->fields[f];
            if (abi_is_spread(passing, field))
                copy = t_store(copy, field_last_byte(field, start), abi_spread(field, lanes));
        }
        for (unsigned done = 0, bytes = 0; done < size; done += bytes) {
            bytes = piece_bytes(alignment, done, size - done);
            cpu->bus.store(&cpu->bus, when, t_offset(hidden, done),
                           t_load(copy, t_offset(start, done), bytes));
        }
        return;
    }
    FOR_EACH (Part, part, passing->parts) {
        Term noise =
            cpu->bus.unknown(&cpu->bus, abi_part_name(terms_arena(terms), part), part->width);
        write_part(cpu, when, part, abi_pack(passing, part, lanes, noise));
    }
}

void abi_clobber_status(Cpu *cpu) {
    Term rounds = cpu->bus.unknown(&cpu->bus, "usr.lpcfg", USR_LPCFG_BITS);
    cpu->registers[HEX_USR] = usr_with_lpcfg(cpu->registers[HEX_USR], rounds);
}

void abi_clobber_hvx(Cpu *cpu) {
    for (HvxRegister reg = 0; reg < HVX_REGISTER_COUNT; reg++)
        if (cpu->hvx_registers >> reg & 1)
            hvx_make_unknown(&cpu->bus, cpu->registers, reg);
}

void abi_clobber(Cpu *cpu) {
    abi_clobber_hvx(cpu);
    abi_clobber_status(cpu);
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        if (!abi_is_preserved(reg) && reg != HEX_USR)
            cpu->registers[reg] =
                cpu->bus.unknown(&cpu->bus, hex_register_name(reg), hex_register_width(reg));
}
