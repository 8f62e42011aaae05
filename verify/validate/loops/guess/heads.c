// A backend may move a loop's test to its top, or give two loops one head. The machine code is then
// followed in another order, whose heads are where the IR's are.
#include "verify/validate/loops/guess/guess.h"

static Flow *flow_copy(Arena *arena, const Flow *flow) {
    Flow *copy = arena_copy(arena, flow, sizeof *flow);
    size_t bytes = flow->count * sizeof(unsigned);
    copy->order = arena_copy(arena, flow->order, bytes);
    copy->loop_end = arena_copy(arena, flow->loop_end, bytes);
    copy->inner_end =
        flow->inner_end ? arena_copy(arena, flow->inner_end, bytes) : arena_alloc(arena, bytes);
    return copy;
}

const Flow *flow_rotated(Arena *arena, const Flow *flow, unsigned position, unsigned head) {
    unsigned end = flow->loop_end[position];
    if (head <= position || head >= end || flow->loop_end[head])
        return NULL;
    Flow *rotated = flow_copy(arena, flow);
    for (unsigned at = position; at < end; at++) {
        unsigned to = at >= head ? at - (head - position) : at + (end - head);
        rotated->order[to] = flow->order[at];
        rotated->loop_end[to] =
            at > position && flow->loop_end[at] ? flow->loop_end[at] - at + to : 0;
    }
    rotated->loop_end[position] = end;
    return rotated;
}

const Flow *flow_with_inner_loop(Arena *arena, const Flow *flow, unsigned position, unsigned end) {
    if (end <= position || end >= flow->loop_end[position])
        return NULL;
    Flow *nested = flow_copy(arena, flow);
    nested->inner_end[position] = end;
    return nested;
}
