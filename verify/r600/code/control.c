// Turns the control flow of a wavefront into that of one work-item.
//
// A wavefront runs both sides of a branch, with some work-items inactive, and jumps only when all
// of them are. An inactive work-item does nothing until the stack makes it active again. So if
// each place has one depth of stack, and every jump that the others may cause leads to the same
// point of return, then becoming inactive is simply a branch to that point.
#include "verify/r600/code/decoder.h"

enum { ELEMENTS_PER_ENTRY = 4 };

typedef struct StackFrame {
    const struct StackFrame *outer;
    unsigned depth, elements;
    unsigned start; // the control that pushed it
    bool is_loop;
} StackFrame;

typedef struct Follower {
    Microcode *code;
    unsigned count;
    const StackFrame **before; // each control, and the end
    unsigned *visits;          // the latest search to come by each
} Follower;

static const StackFrame *push(Follower *f, const StackFrame *outer, unsigned at, bool is_loop) {
    StackFrame frame = {outer, outer->depth + 1,
                        outer->elements + (is_loop ? ELEMENTS_PER_ENTRY : 1), at, is_loop};
    unsigned entries = f->code->resources.stack_entries;
    if (frame.elements > entries * ELEMENTS_PER_ENTRY)
        note_defect(f->code, at, UNDECLARED, "the stack outgrows its %u declared entries", entries);
    // The driver allows for elements that the chip takes by itself.
    unsigned has_push = frame.elements != ELEMENTS_PER_ENTRY * frame.depth;
    unsigned spare = is_cayman(f->code) ? 2 : has_push << is_before_evergreen(f->code);
    f->code->has_tight_stack |= frame.elements + spare > entries * ELEMENTS_PER_ENTRY;
    return arena_copy(f->code->arena, &frame, sizeof frame);
}

static const StackFrame *pop(Follower *f, const StackFrame *frame, unsigned at, unsigned count) {
    for (; count && frame->outer && !frame->is_loop; count--)
        frame = frame->outer;
    if (count)
        note_defect(f->code, at, UNBALANCED, "a pop has no push to undo");
    return frame;
}

static const StackFrame *stack_after(Follower *f, unsigned at) {
    const Control *control = control_at(f->code, at);
    const StackFrame *frame = f->before[at];
    switch (control->kind) {
    case CONTROL_ALU:
        return control->op->pushes ? push(f, frame, at, false) : pop(f, frame, at, control->pops);
    case CONTROL_PUSH:
    case CONTROL_LOOP_START:
        return push(f, frame, at, control->kind == CONTROL_LOOP_START);
    case CONTROL_POP:
        return pop(f, frame, at, control->pops);
    case CONTROL_ELSE:
        pop(f, frame, at, 1);
        return frame;
    case CONTROL_LOOP_END:
        if (!frame->is_loop)
            note_defect(f->code, at, UNBALANCED, "a loop ends with a push left, or never began");
        return frame->is_loop ? frame->outer : frame;
    default:
        return frame;
    }
}

static const StackFrame *innermost_loop(const StackFrame *frame) {
    while (frame && !frame->is_loop)
        frame = frame->outer;
    return frame;
}

// Whether the control's target is where its part in the program's structure says.
static bool has_right_target(Follower *f, unsigned at) {
    const Control *control = control_at(f->code, at);
    const StackFrame *loop = innermost_loop(f->before[at]);
    unsigned target = control->target;
    switch (control->kind) {
    case CONTROL_JUMP:
    case CONTROL_ELSE:
        return target > at && target < f->count &&
               f->before[target] == pop(f, f->before[at], at, control->pops);
    case CONTROL_LOOP_END:
        return target == loop->start + 1 && control_at(f->code, loop->start)->target == at + 1;
    case CONTROL_BREAK:
    case CONTROL_CONTINUE:
        return loop && target + 1 == control_at(f->code, loop->start)->target;
    case CONTROL_PUSH:
    case CONTROL_POP:
        if (target != at + 1)
            note_defect(f->code, at, NO_MODEL, "a %s that also jumps", control->op->name);
        return true;
    default:
        return true;
    }
}

// The first control from `at` on that does anything to an active work-item.
static unsigned skip_idle(const Follower *f, unsigned at) {
    for (; at + 1 < f->count; at++) {
        ControlKind kind = control_at(f->code, at)->kind;
        if (kind != CONTROL_POP && kind != CONTROL_NOP && kind != CONTROL_JUMP)
            break;
    }
    return at;
}

// Where a work-item that control `from` made inactive becomes active again.
static unsigned find_resumption(Follower *f, unsigned from) {
    const StackFrame *frame = f->before[from + 1];
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(unsigned));
    unsigned found = 0, first = from + 1;
    const Control *origin = control_at(f->code, from);
    g_array_append_val(pending, first);
    if (origin->kind == CONTROL_ELSE)
        g_array_append_val(pending, origin->target);
    while (pending->len) {
        unsigned at = g_array_index(pending, unsigned, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        if (f->visits[at] == first)
            continue;
        f->visits[at] = first;
        const Control *control = at < f->count ? control_at(f->code, at) : NULL;
        bool is_popped = !control || f->before[at]->depth < frame->depth;
        if (is_popped || (control->kind == CONTROL_ELSE && f->before[at] == frame)) {
            unsigned resumption = skip_idle(f, at + !is_popped);
            if (found && found != resumption)
                note_defect(f->code, from, UNBALANCED,
                            "where a work-item goes on depends on the rest of its wavefront");
            found = resumption;
            continue;
        }
        g_array_append_val(pending, ((unsigned){at + 1}));
        if (control->kind == CONTROL_JUMP || control->kind == CONTROL_ELSE)
            g_array_append_val(pending, control->target);
    }
    return found;
}

static void link_control(Follower *f, unsigned at) {
    Control *control = control_at(f->code, at);
    control->next = at + 1;
    if (control->kind == CONTROL_ELSE)
        control->next = find_resumption(f, at);
    else if (control->kind == CONTROL_BREAK)
        control->next = control->target + 1;
    else if (control->kind == CONTROL_CONTINUE || control->kind == CONTROL_LOOP_END)
        control->next = control->target;
    // A pop after the clause undoes its update.
    else if (control->updates_mask && !control->pops)
        control->resume = find_resumption(f, at);
}

void follow_control(Microcode *code) {
    unsigned count = code->controls->len;
    Follower f = {code, count, ARENA_NEW(code->arena, const StackFrame *, count + 1),
                  ARENA_NEW(code->arena, unsigned, count + 1)};
    f.before[0] = ARENA_NEW(code->arena, StackFrame, 1);
    for (unsigned at = 0; at < count; at++)
        f.before[at + 1] = stack_after(&f, at);
    if (f.before[count]->depth)
        note_defect(code, f.before[count]->start, UNBALANCED, "a push is never popped");
    for (unsigned at = 0; at < count && !code->defect; at++)
        if (!has_right_target(&f, at))
            note_defect(code, at, UNBALANCED,
                        "%s goes to %u, where the stack is not as it leaves it",
                        control_at(code, at)->op->name, control_at(code, at)->target);
    for (unsigned at = 0; at < count && !code->defect; at++)
        link_control(&f, at);
}
