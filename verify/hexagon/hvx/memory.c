#include "verify/hexagon/hvx/memory.h"

#include "verify/term/node.h"

enum { PIECE_BYTES = 8 };

// The known bits only suggest it, since a certificate holds folds and nothing else.
static unsigned known_alignment(Term address, unsigned most) {
    unsigned may_be_set = ~term_facts(address).zeros | most, known = may_be_set & -may_be_set;
    return t_is(t_and(address, t_like(address, known - 1)), 0) ? known : 1;
}

// Rounds `*address` if the access does, and returns the size of the pieces that it allows.
static unsigned prepare(HexBus *bus, Term when, Term *address, bool is_aligned) {
    unsigned known = known_alignment(*address, bus->vector_bytes);
    unsigned wanted = is_aligned ? bus->vector_bytes : PIECE_BYTES;
    if (known < wanted && bus->alignment)
        known = MAX(known, bus->alignment(bus, when, *address, wanted));
    if (is_aligned && known < wanted)
        *address = t_and(*address, t_like(*address, -(Bits)wanted));
    return is_aligned ? PIECE_BYTES : MIN(known, PIECE_BYTES);
}

const Vector *hvx_load(Arena *arena, HexBus *bus, Term when, Term address, bool is_aligned) {
    unsigned bytes = prepare(bus, when, &address, is_aligned);
    if (is_aligned && bus->reach)
        bus->reach(bus, when, address, NULL);
    Vector *value = vector_new(arena, bus->vector_bytes, 8);
    for (unsigned at = 0; at < value->count; at += bytes)
        vector_set_lane(value, at / bytes, bus->load(bus, when, t_offset(address, at), bytes));
    return value;
}

void hvx_store(HexBus *bus, Term when, Term address, bool is_aligned, const Vector *value,
               const Term *enabled) {
    unsigned most = prepare(bus, when, &address, is_aligned);
    if (enabled && bus->reach)
        bus->reach(bus, when, address, enabled);
    for (unsigned at = 0, bytes = 0; at < value->count; at += bytes) {
        bytes = enabled ? cells_alike(enabled, at, most) : most;
        Term stores = enabled ? t_and(when, enabled[at]) : when;
        if (!t_is_false(stores))
            bus->store(bus, stores, t_offset(address, at),
                       vector_lane(value, at / bytes, 8 * bytes));
    }
}
