#include "verify/validate/remainders.h"

void remainders_take_closest(Check *check) {
    StackLayout *given = check->stack_layout;
    const Layout *layout = &given->layout;
    // The frame's address moves with the remainder, and code could make it from the rounded
    // pointer.
    bool is_plain =
        layout->realignment && !check->function->certificate && !check->function->names_frame;
    const GPtrArray *locals = check->function->locals;
    for (guint i = 0; i < locals->len; i++)
        is_plain &= !((const Object *)locals->pdata[i])->is_incoming;
    if (!is_plain) {
        given->layout.realignment = NULL;
        return;
    }
    uint32_t remainder =
        (layout->stack_pointer + layout->realignment->rounded) % layout->stack->alignment;
    check->stack_layout = stack_layout_new(check, layout->stack_pointer - remainder);
    for (guint i = 0; i < locals->len; i++)
        if (placement_is_known(given->placement, locals->pdata[i]))
            check->stack_layout->placement->addresses[i] = given->placement->addresses[i];
}

bool remainders_are_covered(const Check *check, const Conclusion *conclusion) {
    const StackLayout *stack_layout = check->stack_layout;
    const Layout *layout = &stack_layout->layout;
    const Realignment *frame = layout->realignment;
    if (conclusion->verdict == VERDICT_UNKNOWN)
        return g_strcmp0(conclusion->reason, REALIGNMENT_DOUBT) != 0;
    bool is_covered = frame->edges->len == frame->edge_count &&
                      (layout->stack_pointer + frame->rounded) % layout->stack->alignment == 0;
    for (guint i = 0; i < check->function->locals->len; i++) {
        const Object *local = check->function->locals->pdata[i];
        is_covered &= stack_layout->placement->addresses[i] + (uint64_t)local->size <=
                      layout->stack_pointer + frame->lowest;
    }
    return is_covered;
}
