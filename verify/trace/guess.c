// Guesses what a symbolic address points into. Its constant part says little once an index's offset
// is folded into it, so the IR's accesses that differ from it only in that part are asked first.
#include "verify/trace/epoch.h"

enum { NEAR_BYTES = 64, MAX_NEIGHBOURS = 64 };

static Term varying_part(Term address) {
    return t_offset(address, -(int64_t)(uint32_t)t_anchor(address));
}

void guess_index(Trace *trace, const Access *access) {
    if (!access->object || is_fixed_address(access->address))
        return;
    if (!trace->neighbours)
        trace->neighbours = arena_table(trace->arena, NULL, NULL);
    Term key = varying_part(access->address);
    GPtrArray *filed = g_hash_table_lookup(trace->neighbours, key);
    if (!filed)
        g_hash_table_insert(trace->neighbours, (void *)key, filed = arena_pointers(trace->arena));
    if (filed->len < MAX_NEIGHBOURS)
        g_ptr_array_add(filed, (void *)access);
}

Term guess_place(const Trace *trace, Term address) {
    const GPtrArray *filed = trace->neighbours && !is_fixed_address(address)
                                 ? g_hash_table_lookup(trace->neighbours, varying_part(address))
                                 : NULL;
    const Object *best = NULL;
    uint32_t anchor = filed ? t_anchor(address) : 0, least = NEAR_BYTES;
    bool is_ambiguous = false;
    for (guint i = 0; filed && i < filed->len; i++) {
        const Access *access = filed->pdata[i];
        uint32_t other = t_anchor(access->address), distance = MIN(anchor - other, other - anchor);
        if (distance <= least) {
            is_ambiguous = distance == least && (is_ambiguous || best != access->object);
            best = access->object;
            least = distance;
        }
    }
    if (!best || is_ambiguous)
        return address;
    return best->is_dynamic
               ? t_moved(trace->terms, trace->layout->stack, trace->layout->frame_floor)
               : span_of(trace->source, best).start;
}
