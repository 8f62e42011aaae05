// Private memory, in registers. An array whose addresses are all constants becomes a virtual
// register for each dword. Any other takes a column of 1, 2 or 4 channels, and is reached through
// AR.
#include "backend/native/r600/lower/lowering.h"

// An array is made wider than its accesses would like, rather than reach this register.
enum { CROWDED = 100, MAX_BYTES = REGISTERS * VECTOR_BYTES };

static bool is_fixed(const DagValue *address) {
    return (has_constant(address, OP_ADD) ? address->in[0] : address)->op == OP_FRAME;
}

// Gives the value of each slot that something still names.
static DagValue **survey(Dag *d) {
    DagValue **frames = ARENA_NEW(d->arena, DagValue *, d->slots.count);
    LIST_EACH (block, d->blocks) {
        for (const DagValue *v = (*block)->first; v; v = v->next) {
            for (unsigned i = 0; i < MAX_INPUTS && v->in[i]; i++)
                if (v->in[i]->op == OP_FRAME)
                    frames[v->in[i]->number] = v->in[i];
            if ((v->op != OP_LOAD && v->op != OP_STORE) || v->memory.space != SPACE_PRIVATE)
                continue;
            const DagValue *address = v->in[v->op == OP_STORE];
            g_assert(address);
            Array *array = r600_array_at(d, address);
            unsigned modulus = r600_fact_of(d, address).modulus;
            if (array && !is_fixed(address))
                array->modulus = array->modulus ? MIN(array->modulus, modulus) : modulus;
        }
    }
    return frames;
}

static unsigned top_of(const R600Function *program, unsigned channel, unsigned width) {
    unsigned top = program->input_registers;
    for (unsigned i = channel; i < channel + width; i++)
        top = MAX(top, program->array_tops[i]);
    return top;
}

// The widest column in which each access knows its channel, on the lowest channels that are free.
static void reserve_column(Dag *d, Array *array) {
    R600Function *program = program_of(d);
    unsigned dwords = (array->bytes + DWORD - 1) / DWORD, channel, top, end;
    for (array->width = MAX(array->modulus / DWORD, 1);; array->width *= 2) {
        channel = CHANNELS - array->width;
        for (unsigned other = channel; other; other -= array->width)
            if (top_of(program, other - array->width, array->width) <
                top_of(program, channel, array->width))
                channel = other - array->width;
        top = top_of(program, channel, array->width);
        end = top + (dwords + array->width - 1) / array->width;
        if (end <= CROWDED || array->width == CHANNELS)
            break;
    }
    if (end > REGISTERS)
        decline_registers(d, "private arrays");
    array->unit = CHANNELS * top + channel;
    for (unsigned i = channel; i < channel + array->width; i++)
        program->array_tops[i] = end;
}

// Each alloca gets an address of its own, and none gets 0.
void r600_place_arrays(Dag *d) {
    r600_find_origins(d);
    if (!d->slots.count)
        return;
    DagValue **frames = survey(d);
    unsigned alignment = VECTOR_BYTES;
    for (unsigned i = 0; i < d->slots.count; i++) {
        FrameSlot *slot = &d->slots.items[i];
        Array *array = frames[i] ? r600_array_at(d, frames[i]) : NULL;
        if (!array)
            continue;
        slot->offset = aligned(array->bytes, MAX(slot->alignment, VECTOR_BYTES));
        if ((array->bytes = slot->offset + slot->size) > MAX_BYTES || slot->alignment > MAX_BYTES)
            decline_registers(d, "a private array");
        alignment = MAX(alignment, slot->alignment);
    }
    uint64_t end = 1;
    for (Array *array = lowering_of(d)->arrays; array < lowering_of(d)->arrays + d->slots.count;
         array++) {
        if (!array->bytes)
            continue;
        array->start = aligned(end, alignment);
        end = array->start + array->bytes;
        if (array->modulus)
            reserve_column(d, array);
        else
            array->cells = ARENA_NEW(d->arena, unsigned, array->bytes / DWORD + 1);
    }
    // Type legalisation takes this for the slot's address.
    for (unsigned i = 0; i < d->slots.count; i++)
        if (frames[i])
            frames[i]->limbs = datum_single(d, constant(d, POINTER,
                                                        r600_array_at(d, frames[i])->start +
                                                            d->slots.items[i].offset))
                                   .at;
}

// Where a dword is: a virtual register, or one of `count` channels of a row; or else nowhere.
typedef struct Place {
    unsigned cell, unit, count;
    DagValue *row, *offset;
} Place;

static Place locate(Dag *d, const DagValue *old_address, DagValue *address) {
    Array *array = r600_array_at(d, old_address);
    if (!array || !array->bytes) {
        if (r600_fact_of(d, old_address).origin != ORIGIN_NONE)
            compilation_decline(d->c, "a private address that comes from no alloca");
        return (Place){0};
    }
    DagValue *offset = with_number(d, OP_SUB, address, array->start);
    if (is_constant(offset) && unsigned_number(offset) >= array->bytes)
        return (Place){0};
    if (array->cells) {
        unsigned *cell = &array->cells[offset->number / DWORD];
        return (Place){.cell = *cell = *cell ? *cell : channel_new(d, true).reg};
    }
    Fact fact = r600_fact_of(d, is_constant(offset) ? offset : old_address);
    unsigned row_bytes = array->width * DWORD;
    bool is_known = fact.modulus >= row_bytes;
    unsigned channel = is_known ? fact.residue % row_bytes / DWORD : 0;
    // So the lanes of a vector share one index.
    DagValue *start = with_number(d, OP_SUB, offset, DWORD * channel);
    return (Place){0, array->unit + channel, is_known ? 1 : array->width,
                   shifted(d, OP_SRL, start, __builtin_ctz(row_bytes)), offset};
}

static void load_channels(Dag *d, const Place *place, DagValue **dwords) {
    for (unsigned i = 0; i < place->count; i++)
        r600_build(d, "RegisterLoad", (DagValue *[]){place->row, constant(d, I32, place->unit + i)},
                   &dwords[i]);
}

DagValue *r600_load_private(Dag *d, const DagValue *old_address, DagValue *address) {
    Place place = locate(d, old_address, address);
    if (!place.count)
        return place.cell ? get_register(d, I32, place.cell) : constant(d, I32, 0);
    DagValue *dwords[CHANNELS];
    load_channels(d, &place, dwords);
    return r600_pick_dword(d, dwords, place.count, place.offset);
}

void r600_store_private(Dag *d, const DagValue *old_address, DagValue *address, DagValue *dword) {
    Place place = locate(d, old_address, address);
    if (place.cell)
        set_register(d, place.cell, dword);
    DagValue *dwords[CHANNELS] = {dword};
    if (place.count > 1) {
        load_channels(d, &place, dwords);
        DagValue *within = with_number(d, OP_AND, place.offset, DWORD * (place.count - 1));
        for (unsigned i = 0; i < place.count; i++)
            dwords[i] = chosen(d, compared_to(d, EQUAL, within, DWORD * i), dword, dwords[i]);
    }
    for (unsigned i = 0; i < place.count; i++)
        r600_build(d, "RegisterStore",
                   (DagValue *[]){dwords[i], place.row, constant(d, I32, place.unit + i)}, NULL);
}
