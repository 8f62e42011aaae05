// HVX: what the features say of it, which values travel in its registers, and their spills.
#include "backend/native/hexagon/hexagon.h"
#include "backend/native/select/selector.h"
#include "backend/switches.h"

enum { FIRST_VERSION = 60, FIRST_WITH_FLOATS = 68, MAX_SHORT_LANES = 8 };

typedef struct HvxFeatures {
    bool is_on, is_short, is_long, lacks_qfloat, has_ieee;
    unsigned version; // 0 if none is named
} HvxFeatures;

// A later feature overrules an earlier one.
static HvxFeatures read_features(const CodegenFlags *flags) {
    HvxFeatures hvx = {0};
    if (!strstr(flags->features, "hvx"))
        return hvx;
    g_auto(GStrv) list = g_strsplit(flags->features, ",", -1);
    for (char **feature = list; *feature; feature++) {
        bool is_on = **feature != '-';
        const char *name = *feature + strspn(*feature, "+-");
        if (!g_str_has_prefix(name, "hvx"))
            continue;
        name += strlen("hvx");
        hvx.is_on |= is_on;
        unsigned version = *name == 'v' ? strtoul(name + 1, NULL, 10) : 0;
        if (!*name && !is_on)
            hvx = (HvxFeatures){0};
        else if (version)
            hvx.version = is_on ? MAX(hvx.version, version) : MIN(hvx.version, version - 1);
        else if (g_str_equal(name, "-length64b"))
            hvx.is_short = is_on;
        else if (g_str_equal(name, "-length128b"))
            hvx.is_long = is_on;
        else if (g_str_equal(name, "-qfloat"))
            hvx.lacks_qfloat = !is_on;
        else if (g_str_equal(name, "-ieee-fp"))
            hvx.has_ieee = is_on;
    }
    return hvx;
}

unsigned hexagon_vector_bytes(const CodegenFlags *flags) {
    HvxFeatures hvx = read_features(flags);
    if (hvx.is_short == hvx.is_long || hexagon_version(flags) < FIRST_VERSION)
        return 0;
    return hvx.is_long ? MAX_VECTOR_SIZE : MAX_VECTOR_SIZE / 2;
}

static _Noreturn void decline_member(Compilation *c, const Member *m) {
    compilation_decline(c, "<%u x %s%u> in a signature with these HVX features", m->count,
                        mode_is_float(m->lane) ? "f" : "i", mode_bits(m->lane));
}

// LLVM widens a vector of half a register or more to a whole one, and an odd length to the next
// power of two. What it does with the rest changes with its release, so they are declined.
Mode hexagon_passing_mode(const Dag *d, const Member *m) {
    Compilation *c = d->c;
    unsigned bits = mode_bits(m->lane), size = 8 * c->vector_bytes;
    if (m->count == 1 || bits >= I64 || (m->count <= MAX_SHORT_LANES && bits <= I8) ||
        (!mode_is_float(m->lane) && is_one_bit(m->count) && bits >= I8 && m->count * bits <= I64))
        return 0;
    HvxFeatures hvx = read_features(c->flags);
    unsigned version = hvx.version ? hvx.version : hexagon_version(c->flags);
    if (!hvx.is_on || (mode_is_float(m->lane) && version < FIRST_WITH_FLOATS))
        return 0;
    Mode mode = long_mode_for(d, m->lane, m->count);
    if (!mode)
        decline_member(c, m);
    const char *widen = switches_value(c->flags->switches, "hexagon-hvx-widen");
    uint64_t least = widen ? MIN(8 * strtoull(widen, NULL, 10), size / 2) : size / 2;
    unsigned room = mode_bits(mode) << g_bit_storage(m->count - 1);
    if (bits > I1 && room < least)
        return 0;
    bool has_floats = hvx.version && hvx.is_long && (hvx.has_ieee || !hvx.lacks_qfloat);
    bool is_known = bits == I1 ? is_one_bit(m->count) && room >= size
                               : is_one_bit(m->count) || room == size || room == 2 * size;
    if (!is_known || (mode_is_float(m->lane) && !has_floats))
        decline_member(c, m);
    return mode;
}

static InstOperand scratch(Dag *d, Mode mode) {
    return virtual_new(d, (Virtual){selector_class_of(d->c->selector, mode), .is_reload = true});
}

// An unaligned access spares the frame a second base register. A predicate goes by way of a vector.
void hexagon_spill_vector(Dag *d, Block *code, InstOperand reg, InstOperand slot, bool stores) {
    bool is_predicate = virtual_of(d, &reg)->class->order[0] < V0;
    InstOperand address = scratch(d, POINTER), zero = as_number(0), ones = {0}, vector = reg;
    inst_insert(code, NULL, INST(d, "ADD_I", address, slot, zero));
    if (is_predicate) {
        vector = scratch(d, long_mode(d, I32));
        ones = scratch(d, I32);
        inst_insert(code, NULL, INST(d, "SET", ones, as_number(-1)));
    }
    if (is_predicate && stores)
        inst_insert(code, NULL, INST(d, "HVX_FROM_PRED", vector, reg, ones));
    inst_insert(code, NULL,
                stores ? INST(d, "HVX_STORE_UNALIGNED", address, zero, vector)
                       : INST(d, "HVX_LOAD_UNALIGNED", vector, address, zero));
    if (is_predicate && !stores)
        inst_insert(code, NULL, INST(d, "HVX_TO_PRED", reg, vector, ones));
}
