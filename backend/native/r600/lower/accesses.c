// Sends each load and store to its memory, as type legalisation rebuilds it. Rules select those of
// global memory, tables and the LDS.
#include "backend/native/r600/lower/lowering.h"

DagValue *r600_pick_dword(Dag *d, DagValue *const *dwords, unsigned count, DagValue *address) {
    if (count == 1)
        return dwords[0];
    DagValue *upper = r600_pick_dword(d, dwords + count / 2, count / 2, address);
    DagValue *lower = r600_pick_dword(d, dwords, count / 2, address);
    DagValue *bit = with_number(d, OP_AND, address, DWORD * count / 2);
    return chosen(d, compared_to(d, EQUAL, bit, 0), lower, upper);
}

static DagValue *load_constant(Dag *d, unsigned buffer, DagValue *address) {
    if (is_constant(address)) {
        unsigned place = (buffer * BUFFER_BYTES + unsigned_number(address) % BUFFER_BYTES) / DWORD;
        return named(d, "CONST_COPY", I32, constant(d, I32, place), NULL);
    }
    DagValue *dwords[CHANNELS];
    r600_build(d, "FETCH_CONSTANT",
               (DagValue *[]){shifted(d, OP_SRL, address, 4), NULL, constant(d, I32, buffer)},
               dwords);
    return r600_pick_dword(d, dwords, CHANNELS, address);
}

// The bit of its dword at which an access starts.
static DagValue *start_of(Dag *d, const DagValue *access, DagValue *address) {
    if (mode_bits(access->memory.mode) == I32)
        return constant(d, I32, 0);
    return shifted(d, OP_SHL, with_number(d, OP_AND, address, DWORD - 1), 3);
}

static DagValue *extended(Dag *d, const DagValue *load, DagValue *bits) {
    if (load->memory.extension == EXTEND_ZERO)
        return with_number(d, OP_AND, bits, low_bits(load->memory.mode));
    if (load->memory.extension == EXTEND_SIGN)
        return dag_build(d, (DagValue){OP_SIGN_INREG, I32, {bits}, .number = load->memory.mode});
    return bitcast(d, load->mode, bits);
}

static _Noreturn void decline_space(Dag *d, const DagValue *access) {
    compilation_decline(d->c, "a %s address space %u",
                        access->op == OP_LOAD ? "load from" : "store to", access->memory.space);
}

static unsigned space_of_global(Dag *d, const DagValue *load) {
    unsigned origin = r600_fact_of(d, load->in[0]).origin;
    if (origin == ORIGIN_MIXED || (origin != ORIGIN_TABLE && lowering_of(d)->has_loose_table &&
                                   load->memory.space == SPACE_CONSTANT))
        compilation_decline(d->c, "an address that may be a table's or global memory's");
    return origin == ORIGIN_TABLE ? SPACE_CONSTANT : SPACE_GLOBAL;
}

// Whatever its type, a load that a rule selects is of 8, 16 or 32 bits, into an i32.
static DagValue *rebuild_load(Dag *d, const DagValue *old, DagValue same) {
    unsigned space = old->memory.space;
    DagValue *address = same.in[0], *dword = NULL;
    if (space == SPACE_PRIVATE)
        dword = r600_load_private(d, old->in[0], address);
    else if (space >= SPACE_FIRST_BUFFER && space < SPACE_END)
        dword = load_constant(d, space - SPACE_FIRST_BUFFER, address);
    else if (space == SPACE_ARGUMENTS && is_constant(address))
        dword = load_constant(d, 0, address);
    else if (space == SPACE_GLOBAL || space == SPACE_CONSTANT)
        same.memory.space = space_of_global(d, old);
    else if (space != SPACE_LOCAL && space != SPACE_ARGUMENTS)
        decline_space(d, old);
    if (dword)
        return extended(d, old, binary(d, OP_SRL, dword, start_of(d, old, address)));
    same.mode = I32;
    same.memory.mode = MAX(mode_bits(old->memory.mode), I8);
    same.memory.extension = same.memory.mode < I32 ? EXTEND_ANY : EXTEND_NONE;
    return extended(d, old, dag_build(d, same));
}

static void flush_stores(Dag *d) {
    Lowering *l = lowering_of(d);
    DagValue *operands[CHANNELS + 1] = {0};
    memcpy(operands, l->stored, l->store_count * sizeof(DagValue *));
    if (l->store_count == 1) {
        dag_build(d, (DagValue){OP_STORE, .in = {l->stored[0], l->store_address},
                                .memory = {I32, .space = SPACE_GLOBAL}});
    } else if (l->store_count) {
        operands[CHANNELS] = shifted(d, OP_SRL, l->store_address, 2);
        r600_build(d, "STORE_RAW_VECTOR", operands, NULL);
    }
    l->store_count = 0;
}

// One instruction writes up to four dwords in a row.
static void put_off_store(Dag *d, DagValue *value, DagValue *address) {
    Lowering *l = lowering_of(d);
    if (l->store_count == CHANNELS ||
        (l->store_count &&
         address != with_number(d, OP_ADD, l->store_address, DWORD * l->store_count)))
        flush_stores(d);
    l->store_address = l->store_count ? l->store_address : address;
    l->stored[l->store_count++] = value;
}

static void rebuild_store(Dag *d, const DagValue *old, DagValue same) {
    unsigned space = old->memory.space, bits = MAX(mode_bits(old->memory.mode), I8);
    DagValue *value = same.in[0] = as_integer(d, same.in[0]), *address = same.in[1];
    same.memory.mode = bits;
    if (space == SPACE_GLOBAL && bits == I32 && !old->memory.is_volatile) {
        put_off_store(d, value, address);
        return;
    }
    flush_stores(d);
    if (space == SPACE_GLOBAL || space == SPACE_LOCAL) {
        dag_build(d, same);
        return;
    }
    if (space != SPACE_PRIVATE)
        decline_space(d, old);
    if (bits < I32) {
        DagValue *dword = r600_load_private(d, old->in[1], address),
                 *start = start_of(d, old, address);
        DagValue *changes = binary(d, OP_XOR, binary(d, OP_SHL, value, start), dword);
        DagValue *mask = binary(d, OP_SHL, constant(d, I32, low_bits(bits)), start);
        value = binary(d, OP_XOR, binary(d, OP_AND, changes, mask), dword);
    }
    r600_store_private(d, old->in[1], address, value);
}

// A block's successors say where it goes, so of its branches only the condition is kept.
DagValue *r600_rebuild(Dag *d, const DagValue *old, DagValue same) {
    if (old->op == OP_STORE) {
        rebuild_store(d, old, same);
        return NULL;
    }
    flush_stores(d);
    if (old->op == OP_BRIND)
        compilation_decline(d->c, "an indirect branch");
    if (old->op == OP_BRCOND && d->current->successors.count > 1)
        r600_build(d, "BRANCH_IF", same.in, NULL);
    if (old->op == OP_BR || old->op == OP_BRCOND)
        return NULL;
    return old->op == OP_LOAD ? rebuild_load(d, old, same) : dag_build(d, same);
}
