// Turns any reducible flow graph into nested ifs and loops, and copies no code.
//
// Edges that have been taken, but whose target has not been laid out, are pending. A block is laid
// out once all its forward edges are pending in one place. If others are pending there too, each
// edge first sets a register to its target, and the block goes in an if that tests that register.
// Work-items that skip a block change nothing, so the allocation on the old graph still holds.
#include "backend/native/r600/emit/clauses.h"

enum { ELEMENTS_PER_ENTRY = 4, SPARE_ELEMENTS = 2, MAX_STACK_ENTRIES = 255 };

typedef struct Edge {
    Block *to;      // NULL for the end of the program
    unsigned place; // of the control that may set the register
} Edge;
typedef LIST(Edge) Edges;

typedef struct Site {
    unsigned forward_edges, pending;
    const Block *loop;  // the header of the innermost one that holds it, which may be itself
    const Block *outer; // of a header: that of the loop around its own
} Site;

typedef struct Loop {
    const Block *header; // NULL outside all loops
    Edges exits;
} Loop;

typedef struct Structuriser {
    Dag *d;
    R600Function *program;
    Site *sites;
    unsigned elements; // on the stack
    InstOperand label; // the register; it has no width until it is needed
} Structuriser;

// Outer loops come first, so that inner ones overwrite their marks.
static void find_loop(Structuriser *s, Block *header) {
    Site *own = &s->sites[header->index];
    LIST(Block *) pending = {0};
    LIST_EACH (from, header->predecessors)
        if ((*from)->index >= header->index)
            LIST_ADD(s->d->arena, pending, *from);
    own->forward_edges = header->predecessors.count - pending.count;
    if (!pending.count)
        return;
    own->outer = own->loop;
    own->loop = header;
    while (pending.count) {
        const Block *block = pending.items[--pending.count];
        if (block->index < header->index)
            compilation_decline(s->d->c, "a loop with more than one entry");
        if (s->sites[block->index].loop == header)
            continue;
        s->sites[block->index].loop = header;
        LIST_EACH (from, block->predecessors)
            LIST_ADD(s->d->arena, pending, *from);
    }
}

static bool is_inside(const Structuriser *s, const Block *block, const Block *header) {
    const Block *loop = s->sites[block->index].loop;
    while (loop && loop != header)
        loop = s->sites[loop->index].outer;
    return loop == header;
}

static void add(Structuriser *s, ScheduledControl control) {
    control.is_nested = s->elements;
    LIST_ADD(s->d->arena, s->program->controls, control);
}

static void push(Structuriser *s, unsigned elements) {
    s->elements += elements;
    unsigned entries = (s->elements + SPARE_ELEMENTS - 1) / ELEMENTS_PER_ENTRY + 1;
    s->program->stack_entries = MAX(s->program->stack_entries, entries);
    if (entries > MAX_STACK_ENTRIES)
        compilation_decline(s->d->c, "branches and loops that nest deeper than the chip's stack");
}

// Some chips lose an ALU clause's own push when the stack is not empty.
static void begin_if(Structuriser *s, const ScheduledClause *test) {
    if (s->elements)
        add(s, (ScheduledControl){.kind = CONTROL_PUSH});
    add(s, (ScheduledControl){CONTROL_CLAUSE, test, .pushes = !s->elements});
    push(s, 1);
    add(s, (ScheduledControl){.kind = CONTROL_JUMP});
}

static void end_if(Structuriser *s) {
    add(s, (ScheduledControl){.kind = CONTROL_POP});
    s->elements--;
}

static const ScheduledClause *on_label(Structuriser *s, const char *instruction,
                                       const Block *block) {
    if (!s->label.width && s->program->registers == REGISTERS)
        decline_registers(s->d, "live values");
    if (!s->label.width)
        s->label = in_register(CHANNELS * s->program->registers++, 1);
    ScheduledClause *clause = ARENA_NEW(s->d->arena, ScheduledClause, 1);
    r600_try_add(s->d, clause, 0,
                 INST(s->d, instruction, s->label, as_number(block ? block->index : 0)), 0);
    return clause;
}

static Edges take(Structuriser *s, Block *to) {
    Edges edges = {0};
    LIST_ADD(s->d->arena, edges, (Edge){to, s->program->controls.count});
    add(s, (ScheduledControl){.kind = CONTROL_NOTHING});
    return edges;
}

static Edges joined(const Structuriser *s, Edges a, Edges b) {
    if (a.count < b.count)
        return joined(s, b, a);
    LIST_EACH (edge, b)
        LIST_ADD(s->d->arena, a, *edge);
    return a;
}

// An edge that leaves the loop is always ready, and one back to its header never is.
static Block *find_ready(const Structuriser *s, const Edges *pending, const Loop *loop) {
    Block *best = NULL;
    LIST_EACH (edge, *pending) {
        Block *to = edge->to;
        if (!to || to == loop->header)
            continue;
        Site *site = &s->sites[to->index];
        if ((++site->pending == site->forward_edges || !is_inside(s, to, loop->header)) &&
            (!best || to->index < best->index))
            best = to;
    }
    LIST_EACH (edge, *pending)
        if (edge->to)
            s->sites[edge->to->index].pending = 0;
    return best;
}

static Edges follow(Structuriser *s, Edges pending, Loop *loop);

static Edges lay_out_block(Structuriser *s, const Block *block, Loop *loop) {
    const Clauses *clauses = &s->program->clauses[block->index];
    Block *const *successors = block->successors.items;
    bool branches = block->successors.count > 1;
    for (unsigned i = 0; i + branches < clauses->list.count; i++)
        add(s, (ScheduledControl){CONTROL_CLAUSE, .clause = &clauses->list.items[i]});
    if (!branches)
        return take(s, block->successors.count ? successors[0] : NULL);
    begin_if(s, &clauses->list.items[clauses->list.count - 1]);
    Edges first = follow(s, take(s, successors[0]), loop);
    add(s, (ScheduledControl){.kind = CONTROL_ELSE});
    Edges second = follow(s, take(s, successors[1]), loop);
    end_if(s);
    return joined(s, first, second);
}

static Edges lay_out_loop(Structuriser *s, const Block *header) {
    Loop loop = {.header = header};
    add(s, (ScheduledControl){.kind = CONTROL_LOOP_START});
    push(s, ELEMENTS_PER_ENTRY);
    follow(s, lay_out_block(s, header, &loop), &loop);
    add(s, (ScheduledControl){.kind = CONTROL_LOOP_END});
    s->elements -= ELEMENTS_PER_ENTRY;
    return loop.exits;
}

static Edges lay_out_guarded(Structuriser *s, Edges pending, const Block *block, Loop *loop) {
    Edges own = {0};
    unsigned kept = 0;
    LIST_EACH (edge, pending) {
        ScheduledControl *control = &s->program->controls.items[edge->place];
        if (control->kind == CONTROL_NOTHING)
            *control = (ScheduledControl){CONTROL_CLAUSE, .clause = on_label(s, "MOV", edge->to)};
        if (edge->to == block)
            LIST_ADD(s->d->arena, own, *edge);
        else
            pending.items[kept++] = *edge;
    }
    pending.count = kept;
    begin_if(s, on_label(s, "PRED_SETE_INT", block));
    own = follow(s, own, loop);
    end_if(s);
    return joined(s, pending, own);
}

// Lays out all that is ready, and gives the edges that are still pending after it.
static Edges follow(Structuriser *s, Edges pending, Loop *loop) {
    for (Block *next; (next = find_ready(s, &pending, loop));) {
        bool is_alone = true;
        LIST_EACH (edge, pending)
            is_alone &= edge->to == next;
        if (!is_alone) {
            pending = lay_out_guarded(s, pending, next, loop);
        } else if (!is_inside(s, next, loop->header)) {
            add(s, (ScheduledControl){.kind = CONTROL_BREAK});
            loop->exits = joined(s, loop->exits, pending);
            return (Edges){0};
        } else {
            pending = s->sites[next->index].loop == next ? lay_out_loop(s, next)
                                                         : lay_out_block(s, next, loop);
        }
    }
    return pending;
}

// Drops what does nothing, and gives each jump its target. While an if or a loop is open, its
// first control's target leads to the one around it.
static void link_controls(R600Function *program) {
    ScheduledControl *controls = program->controls.items;
    unsigned count = 0, open = 0;
    LIST_EACH (control, program->controls) {
        if (control->kind == CONTROL_POP && controls[count - 1].kind == CONTROL_ELSE)
            count--;
        if (control->kind != CONTROL_NOTHING)
            controls[count++] = *control;
    }
    program->controls.count = count;
    for (unsigned at = 0; at < count; at++) {
        ScheduledControl *control = &controls[at], *start = &controls[open];
        unsigned outer = start->target, first = open;
        switch (control->kind) {
        case CONTROL_JUMP:
        case CONTROL_LOOP_START:
            control->target = open;
            open = at;
            break;
        case CONTROL_ELSE:
            control->target = outer;
            start->target = open = at;
            break;
        case CONTROL_POP:
            control->pops = start->pops = 1;
            control->target = start->target = at + 1;
            open = outer;
            break;
        case CONTROL_LOOP_END:
            control->target = first + 1;
            start->target = at + 1;
            open = outer;
            for (ScheduledControl *inside = start; inside < control; inside++)
                inside->target =
                    inside->kind == CONTROL_BREAK && !inside->target ? at : inside->target;
            break;
        default:
            control->target = control->kind == CONTROL_PUSH ? at + 1 : 0;
        }
    }
}

void r600_structurise(Dag *d) {
    Structuriser s = {d, program_of(d), .sites = ARENA_NEW(d->arena, Site, d->blocks.count)};
    LIST_EACH (block, d->blocks)
        find_loop(&s, *block);
    if (LLVMGetFunctionCallConv(d->function) == LLVMAMDGPUVSCallConv) {
        add(&s, (ScheduledControl){.kind = CONTROL_CALL_FETCH_SHADER});
        s.program->stack_entries = 1;
    }
    Loop outside = {0};
    follow(&s, lay_out_block(&s, d->blocks.items[0], &outside), &outside);
    link_controls(s.program);
}
