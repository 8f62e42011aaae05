// Machine code does not say which of its accesses are volatile. So the IR's must be found among
// them in order, and the rest must each be one that a plain access of the IR allows.
#include "verify/trace/epoch.h"

static bool is_only_plain(const Epoch *epoch, Term address) {
    for (guint i = 0; i < epoch->volatiles->len; i++)
        if (((const VolatileAccess *)epoch->volatiles->pdata[i])->address == address)
            return false;
    for (guint i = 0; i < epoch->accesses->len; i++)
        if (((const Access *)epoch->accesses->pdata[i])->address == address)
            return true;
    return false;
}

Term volatile_match(Trace *trace, Term when, Term address, unsigned bytes, Term stored) {
    const Epoch *epoch = current_epoch(trace);
    Term *count = &trace->path->slots[TRACE_VOLATILE_COUNT], matches = t_bool(trace->terms, false);
    if (!epoch->volatiles->len || t_is_false(when) ||
        (!trace->is_exact && !t_is_const(address) && is_only_plain(epoch, address)))
        return matches;
    for (guint i = 0; i < epoch->volatiles->len; i++) {
        const VolatileAccess *next = epoch->volatiles->pdata[i];
        if (next->bytes != bytes || !next->stored != !stored ||
            (next->position != *count && t_is_const(next->position) && t_is_const(*count)))
            continue;
        Term same = t_and(t_eq(next->position, *count), t_eq(next->address, address));
        if (stored && !t_is_false(same))
            same =
                t_and(same, t_not(lane_differs((Lane){next->stored, next->poison, NULL}, stored)));
        matches = t_or(matches, t_and(next->when, same));
    }
    matches = t_and(when, matches);
    *count = t_ite(matches, t_offset(*count, 1), *count);
    return matches;
}
