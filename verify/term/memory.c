// Memories. A load is resolved through the stores, copies and selects that made its memory, down
// to reads of single bytes.
#include "support/clock.h"
#include "verify/term/linear.h"
#include "verify/term/runs.h"

enum {
    MAX_BYTES = 8,
    MAX_TABLE_CASES = 64,
    MAX_UNROLLED_COPY = 1024,
    MAX_LOAD_STEPS = 50000,
    QUICK_STEPS = 16
};

static bool is_access_size(unsigned bytes) {
    return bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8;
}

Term t_memory_filled(Term byte) {
    g_assert(byte->width == 8);
    return node_unary(OP_MEMORY_FILLED, 0, byte);
}

Term t_memory_table(Terms *terms, uint32_t start, const uint8_t *bytes, uint32_t size) {
    return node_make(
        terms, (TermNode){.op = OP_MEMORY_TABLE, .value = (Bits)size << 32 | start, .data = bytes});
}

Term memory_moved(Term memory, Term displacement) {
    if (is_recorded(memory))
        return STEP(OP_MEMORY_MOVED, 0, OPERANDS(memory, displacement));
    return t_is(displacement, 0) || memory->op == OP_MEMORY_FILLED
               ? memory
               : node_binary(OP_MEMORY_MOVED, 0, memory, displacement);
}

Term t_memory_moved(Term memory, const Region *region) {
    Term displacement = t_displacement(memory->owner, region);
    return memory_moved(memory, displacement);
}

static Term repeated(Term piece, unsigned count) {
    Term pieces[MAX_BYTES];
    for (unsigned i = 0; i < count; i++)
        pieces[i] = piece;
    return term_join(pieces, count);
}

Term t_store(Term memory, Term address, Term value) {
    if (is_recorded(memory))
        return STEP(OP_STORE, 0, OPERANDS(memory, address, value));
    g_assert(!memory->width && address->width == 32);
    g_assert(value->width % 8 == 0 && is_access_size(value->width / 8));
    if (memory->op == OP_MEMORY_FILLED && value == repeated(memory->args[0], value->width / 8))
        return RULE(memory);
    Term args[] = {memory, address, value};
    Term store = node_make(memory->owner, (TermNode){.op = OP_STORE, .count = 3, .args = args});
    if (t_is_const(address) || address->flags & HAS_DISPLACEMENT)
        run_extend(store);
    return store;
}

static Term copy_by_stores(Term memory, Term address, Bits length, Term from, Term from_address) {
    for (unsigned i = 0; i < length; i++)
        memory = t_store(memory, t_offset(address, i), t_load(from, t_offset(from_address, i), 1));
    return memory;
}

Term t_copy(Term memory, Term address, Term length, Term from, Term from_address) {
    if (is_recorded(memory))
        return STEP(OP_COPY, 0, OPERANDS(memory, address, length, from, from_address));
    g_assert(!memory->width && !from->width);
    g_assert(address->width == 32 && length->width == 32 && from_address->width == 32);
    if (t_is(length, 0) ||
        (memory == from && (address == from_address || from->op == OP_MEMORY_FILLED)))
        return RULE(memory);
    // A concrete run may make any number of copies, and only stores are indexed.
    if (memory->owner->inputs && t_is_const(length) && length->value <= MAX_UNROLLED_COPY)
        return RULE(copy_by_stores(memory, address, length->value, from, from_address));
    Term args[] = {memory, address, length, from, from_address};
    return node_make(memory->owner, (TermNode){.op = OP_COPY, .count = 5, .args = args});
}

// Memories nest too deeply to recurse over. A load that needs others which are not resolved yet
// pushes them on `pending`, gives NULL, and is tried again after them.
typedef struct Load {
    Term address;
    unsigned bytes;
    GArray *pending; // of FoldRequest
} Load;

static Term needed(const Load *load, Term memory, Term address, unsigned bytes) {
    FoldRequest request = {.a = memory, .b = address, .width = bytes};
    Term value = NULL;
    if (!fold_recall(&request, &value))
        g_array_append_val(load->pending, request);
    return value;
}

static Term same_load(const Load *load, Term memory) {
    return needed(load, memory, load->address, load->bytes);
}

static Term read_bytes(Term memory, Term address, unsigned bytes) {
    const Inputs *inputs = memory->owner->inputs;
    if (inputs && memory->op == OP_MEMORY_VAR && t_is_const(address)) {
        uint64_t value = 0;
        for (unsigned i = bytes; i-- > 0;)
            value = value << 8 | inputs_get_key_byte(inputs, (InputKey)memory->value,
                                                     (uint32_t)address->value + i);
        return t_const(memory->owner, 8 * bytes, value);
    }
    Term pieces[MAX_BYTES];
    for (unsigned i = 0; i < bytes; i++)
        pieces[i] = node_binary(OP_READ, 8, memory, t_offset(address, i));
    return term_join(pieces, bytes);
}

static Term load_table(Term table, Term address, unsigned bytes) {
    Facts facts = term_facts(address);
    if (t_is_const(address))
        return read_bytes(table, address, bytes);
    Bits stride = MAX(bytes, (Bits)1 << bits_trailing_zeros(~(facts.zeros | facts.ones)));
    if ((facts.most - facts.least) / stride >= MAX_TABLE_CASES)
        return read_bytes(table, address, bytes);
    Term value = NULL;
    Bits first = (facts.least & -stride) | (facts.ones & (stride - bytes));
    for (Bits at = first; at <= facts.most; at += stride) {
        Term place = t_like(address, at), entry = read_bytes(table, place, bytes);
        value = value ? t_ite(t_eq(address, place), entry, value) : entry;
    }
    return value ? RULE(value) : read_bytes(table, address, bytes);
}

static Term byte_of(Term value, unsigned index) {
    return t_slice(value, 8 * index, 8);
}

// The part of `value` that an access of `bytes` at `address` sees, given that it lies within.
static Term selected_part(Term value, Term address, unsigned bytes) {
    while (value->width > 8 * bytes) {
        unsigned half = value->width / 2;
        Term is_high = t_slice(address, bits_trailing_zeros(half / 8), 1);
        value = t_ite(is_high, term_above(value, half), t_slice(value, 0, half));
    }
    return value;
}

// `old` with `value` stored in it, at the place that the low bits of `address` give.
static Term with_part(Term old, Term address, Term value) {
    Term pieces[MAX_BYTES];
    unsigned count = old->width / value->width, low = bits_trailing_zeros(value->width / 8);
    Term index = t_slice(address, low, bits_trailing_zeros(count));
    for (unsigned i = 0; i < count; i++)
        pieces[i] = t_ite(t_eq(index, t_like(index, i)), value,
                          t_slice(old, i * value->width, value->width));
    return term_join(pieces, count);
}

// Two aligned accesses overlap when the smaller starts within the larger.
static Term overlaps(const Load *load, Term store) {
    const Region *region = symbolic_region(load->address);
    region = region == symbolic_region(store->args[1]) ? region : NULL;
    Term loaded = t_unmoved(load->address, region), address = t_unmoved(store->args[1], region);
    unsigned stored = store->args[2]->width / 8;
    Facts mine = term_facts(loaded), theirs = term_facts(address);
    Bits distance;
    if (mine.most + load->bytes <= theirs.least || theirs.most + stored <= mine.least)
        return RULE(t_bool(store->owner, false));
    if (constant_difference(loaded, address, &distance))
        return RULE(t_bool(store->owner, distance < stored || (uint32_t)-distance < load->bytes));
    Term may_meet =
        t_not(t_apart(loaded, t_like(loaded, load->bytes), address, t_like(address, stored)));
    if (t_is_false(may_meet))
        return may_meet;
    if (stored == load->bytes)
        return t_and(may_meet, t_eq(loaded, address));
    Term offset = stored > load->bytes ? t_sub(loaded, address) : t_sub(address, loaded);
    return t_and(may_meet, t_ult(offset, t_like(offset, MAX(stored, load->bytes))));
}

static Term load_stored(const Load *load, Term store, Term overlap) {
    Term address = store->args[1], value = store->args[2], old;
    unsigned stored = value->width / 8;
    Bits distance;
    bool is_fixed = constant_difference(load->address, address, &distance);
    if (stored >= load->bytes) {
        value =
            selected_part(value, is_fixed ? t_like(address, distance) : load->address, load->bytes);
        if (t_is_true(overlap))
            return RULE(value);
        return (old = same_load(load, store->args[0])) ? RULE(t_ite(overlap, value, old)) : NULL;
    }
    if (!(old = same_load(load, store->args[0])))
        return NULL;
    Term place = is_fixed ? t_like(address, -distance) : address;
    return RULE(t_ite(overlap, with_part(old, place, value), old));
}

static uint32_t place_of(Term store, const Region *region) {
    return t_unmoved(store->args[1], region)->value;
}

// A load at a constant place from a run of stores.
static Term load_run(const Load *load, Term store, const Region *region, uint32_t address) {
    Term pieces[MAX_BYTES], old = NULL;
    Term writers[MAX_BYTES] = {NULL};
    bool is_whole = true;
    for (unsigned i = 0; i < load->bytes; i++) {
        writers[i] = run_writer(store, address + i);
        is_whole &= writers[i] == writers[0];
        if (!writers[i] && !old && !(old = same_load(load, run_base(store))))
            return NULL;
    }
    if (is_whole && !writers[0])
        return old;
    if (is_whole)
        return RULE(t_slice(writers[0]->args[2], 8 * (address - place_of(writers[0], region)),
                            8 * load->bytes));
    for (unsigned i = 0; i < load->bytes; i++) {
        Term writer = writers[i];
        pieces[i] = writer ? byte_of(writer->args[2], address + i - place_of(writer, region))
                           : byte_of(old, i);
    }
    return RULE(term_join(pieces, load->bytes));
}

static Term load_copied(const Load *load, Term copy) {
    Term offset = t_sub(load->address, copy->args[1]), source = t_add(copy->args[4], offset);
    Term inside[MAX_BYTES], pieces[MAX_BYTES], old = NULL;
    bool is_inside = true, is_outside = true, is_complete = true;
    Term may_meet =
        t_not(t_apart(load->address, t_like(offset, load->bytes), copy->args[1], copy->args[2]));
    for (unsigned i = 0; i < load->bytes; i++) {
        inside[i] = t_and(may_meet, t_ult(t_offset(offset, i), copy->args[2]));
        is_inside &= t_is_true(inside[i]);
        is_outside &= t_is_false(inside[i]);
    }
    if (is_inside && !(~term_facts(source).zeros & (load->bytes - 1)))
        return needed(load, copy->args[3], source, load->bytes);
    if (!is_inside && (!(old = same_load(load, copy->args[0])) || is_outside))
        return old;
    for (unsigned i = 0; i < load->bytes; i++) {
        Term byte = needed(load, copy->args[3], t_offset(source, i), 1);
        is_complete &= byte != NULL;
        pieces[i] = byte && old ? t_ite(inside[i], byte, byte_of(old, i)) : byte;
    }
    return is_complete ? RULE(term_join(pieces, load->bytes)) : NULL;
}

static Term load_stores(const Load *load, Term memory) {
    const Region *region = symbolic_region(load->address), *written = NULL;
    Term place = t_unmoved(load->address, region);
    Facts facts = term_facts(place);
    while (memory->op == OP_STORE) {
        bool is_run = run_region(memory, &written) && written == region;
        if (is_run && t_is_const(place))
            return load_run(load, memory, region, place->value);
        if (is_run && !run_touches(memory, facts.least, facts.most + load->bytes - 1)) {
            memory = RULE(run_base(memory));
            continue;
        }
        Term overlap = overlaps(load, memory);
        if (!t_is_false(overlap))
            return load_stored(load, memory, overlap);
        memory = memory->args[0];
    }
    return same_load(load, memory);
}

// The move may leave an aligned load misaligned.
static Term load_moved(const Load *load, Term moved) {
    Term address = t_sub(load->address, moved->args[1]), pieces[MAX_BYTES];
    if (!(~term_facts(moved->args[1]).zeros & (load->bytes - 1)) ||
        !(~term_facts(address).zeros & (load->bytes - 1)))
        return needed(load, moved->args[0], address, load->bytes);
    bool is_complete = true;
    for (unsigned i = 0; i < load->bytes; i++)
        is_complete &= (pieces[i] = needed(load, moved->args[0], t_offset(address, i), 1)) != NULL;
    return is_complete ? term_join(pieces, load->bytes) : NULL;
}

static Term try_load(const Load *load, Term memory) {
    switch (memory->op) {
    case OP_STORE:
        return load_stores(load, memory);
    case OP_COPY:
        return load_copied(load, memory);
    case OP_MEMORY_MOVED:
        return load_moved(load, memory);
    case OP_ITE: {
        Term then = same_load(load, memory->args[1]), otherwise = same_load(load, memory->args[2]);
        return then && otherwise ? RULE(t_ite(memory->args[0], then, otherwise)) : NULL;
    }
    case OP_MEMORY_FILLED:
        return repeated(memory->args[0], load->bytes);
    case OP_MEMORY_TABLE:
        return load_table(memory, load->address, load->bytes);
    default:
        return read_bytes(memory, load->address, load->bytes);
    }
}

// Each copy to an unknown place can double the work of a load. An unknown function of the address
// covers the true value, so a proof stays a proof; a counterexample that rests on it will not
// replay.
static Term unresolved(Term memory, Term address, unsigned bytes) {
    if (memory->owner->paused_journal)
        memory->owner->paused_journal->has_gap = true;
    g_autofree char *name = g_strdup_printf("unresolved memory %u", memory->id);
    return t_apply(memory->owner, name, NULL, 8 * bytes, &address, 1);
}

static bool is_too_costly(const Terms *terms, unsigned steps) {
    return !terms->inputs && (steps == MAX_LOAD_STEPS || (steps % QUICK_STEPS == QUICK_STEPS - 1 &&
                                                          clock_seconds() > terms->deadline));
}

Term t_load(Term memory, Term address, unsigned bytes) {
    if (is_recorded(memory))
        return STEP(OP_READ, 8 * bytes, OPERANDS(memory, address));
    g_assert(!memory->width && address->width == 32 && is_access_size(bytes));
    if (memory->op == OP_MEMORY_VAR && memory->owner->inputs)
        return read_bytes(memory, address, bytes);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(FoldRequest));
    Term value = needed(&(Load){.pending = pending}, memory, address, bytes);
    for (unsigned steps = 0; pending->len; steps++) {
        if (is_too_costly(memory->owner, steps))
            return unresolved(memory, address, bytes);
        FoldRequest request = g_array_index(pending, FoldRequest, pending->len - 1);
        if (!fold_recall(&request, &value)) {
            if (!(value = try_load(&(Load){request.b, request.width, pending}, request.a)))
                continue;
            fold_remember(&request, value);
        }
        g_array_set_size(pending, pending->len - 1);
    }
    return value;
}
