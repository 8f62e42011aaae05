// Runs a program along every path, and holds it against the IR.
#include "verify/r600/kernel.h"

enum { PATH_SCRATCH = TRACE_SLOTS, PATH_HELD, PATH_REGISTERS = PATH_HELD + HELD_COUNT };

typedef struct Explorer {
    Bus bus;
    WorkItem item;
    const Kernel *kernel;
    Trace *trace;
    Walk walk;
    Term constants;
    Recogniser *recogniser;
    bool is_lost; // a concrete run did something that has no model
} Explorer;

static Trace *trace_of(Bus *bus) {
    Explorer *explorer = (Explorer *)bus;
    explorer->trace->pc = explorer->item.at;
    return explorer->trace;
}

static Term load(Bus *bus, Term when, Term address, unsigned bytes) {
    return trace_load(trace_of(bus), when, address, bytes);
}

static void store(Bus *bus, Term when, Term address, Term value) {
    trace_store(trace_of(bus), when, address, value);
}

static void fault(Bus *bus, Term when, const char *what) {
    trace_fault(trace_of(bus), when, CLAUSE_ACCESS, what);
}

// Whether the backend uses this part of the LDS for an alloca.
static bool is_scratch(Bus *bus, Term when, Term offset) {
    const Kernel *kernel = ((Explorer *)bus)->kernel;
    Trace *trace = trace_of(bus);
    uint32_t anchor = t_anchor(offset), declared = kernel->code->resources.lds_bytes;
    if (kernel->has_scratch &&
        (!kernel->variables_end || anchor - kernel->variables_end < declared)) {
        trace_assume(trace,
                     "an alloca that the backend moved to the LDS has a part of it to itself");
        return true;
    }
    Term is_variable = t_ult(offset, t_like(offset, kernel->variables_end));
    fault(bus, t_and(when, t_ule(t_like(offset, LDS_BYTES), offset)), "an access beyond the LDS");
    if (kernel->variables_end > declared)
        fault(bus, t_and(t_and(when, is_variable), t_ule(t_like(offset, declared), offset)),
              "an access beyond the LDS that the object declares");
    return false;
}

// No source says what the chip makes of a misaligned access, so one stands in the way of a proof,
// but ends a concrete run with no verdict.
static Term where_aligned(Bus *bus, Term when, Term offset, unsigned bytes) {
    static const char REASON[] = "a misaligned access to the LDS";
    Explorer *explorer = (Explorer *)bus;
    Term is_misaligned = t_and(when, t_not(is_aligned(offset, bytes)));
    if (!explorer->trace->source->setting.refuting) {
        trace_fault(trace_of(bus), is_misaligned, CLAUSE_TRAP, REASON);
        return when;
    }
    if (!t_is_false(is_misaligned)) {
        explorer->item.leeway.reason = REASON;
        explorer->is_lost = true;
    }
    return t_and(when, t_not(is_misaligned));
}

static Term load_local(Bus *bus, Term when, Term offset, unsigned bytes) {
    when = where_aligned(bus, when, offset, bytes);
    if (is_scratch(bus, when, offset))
        return t_load(trace_of(bus)->path->slots[PATH_SCRATCH], offset, bytes);
    return load(bus, when, t_offset(offset, LDS_BASE), bytes);
}

static void store_local(Bus *bus, Term when, Term offset, Term value) {
    Term *scratch = &trace_of(bus)->path->slots[PATH_SCRATCH];
    when = where_aligned(bus, when, offset, t_width(value) / 8);
    if (is_scratch(bus, when, offset))
        *scratch = t_ite(when, t_store(*scratch, offset, value), *scratch);
    else
        store(bus, when, t_offset(offset, LDS_BASE), value);
}

static Term load_constant(Bus *bus, unsigned buffer, Term offset, unsigned bytes) {
    return t_load(((Explorer *)bus)->constants, t_offset(offset, buffer_address(buffer)), bytes);
}

static Term recognise_store(Bus *bus, Term address, Term mask, Term value, unsigned *bytes) {
    Explorer *explorer = (Explorer *)bus;
    Trace *trace = trace_of(bus);
    if (trace->is_exact || trace->source->setting.refuting)
        return NULL;
    if (!explorer->recogniser)
        explorer->recogniser = recogniser_new(trace);
    return recognise(explorer->recogniser, address, mask, value, bytes);
}

// The IR must be at a barrier too, or else at its end.
static void meet(Trace *trace, bool is_barrier) {
    const GPtrArray *events = trace_next_events(trace);
    Term floor = t_const(trace->terms, DWORD_BITS, trace->layout->stack_top);
    Term is_met = t_bool(trace->terms, false);
    for (guint i = 0; i < events->len; i++) {
        const Event *event = events->pdata[i];
        if (!event->callee == is_barrier)
            continue;
        trace_meet(trace, event, event->when, floor);
        is_met = t_or(is_met, event->when);
    }
    trace_fault(trace, t_not(is_met), CLAUSE_CALL,
                is_barrier ? "a barrier that the IR does not come to"
                           : "the program ends before a barrier of the IR");
}

static void barrier(Bus *bus) {
    meet(trace_of(bus), true);
    trace_finish_call(trace_of(bus));
}

static void finish(Explorer *explorer) {
    Trace *trace = explorer->trace;
    Term killed = trace->path->slots[PATH_HELD + HELD_KILLED];
    if (!t_is_false(killed)) {
        Term address = t_const(trace->terms, DWORD_BITS, KILLED_ADDRESS);
        Term before = trace_peek(trace, t_like(killed, 1), address, DWORD);
        trace_poke(trace, address, t_or(before, t_zext(killed, DWORD_BITS)));
    }
    meet(trace, false);
}

static void step(void *context, unsigned node, Path *path) {
    Explorer *explorer = context;
    const Microcode *code = explorer->kernel->code;
    Trace *trace = explorer->trace;
    trace_resume(trace, path);
    if (node == code->controls->len) {
        finish(explorer);
        path_free(path);
        return;
    }
    explorer->item.registers = path->slots + PATH_REGISTERS;
    explorer->item.held = path->slots + PATH_HELD;
    Term stays = work_item_run(&explorer->item, node);
    trace_check_stack(trace, t_const(trace->terms, DWORD_BITS, trace->layout->stack_top));
    if (trace->has_stopped || trace_is_excused(trace) || explorer->is_lost) {
        path_free(path);
        return;
    }
    const Control *control = control_at(code, node);
    if (control->resume)
        walk_send(&explorer->walk, control->resume, path_split(&path, t_not(stays)));
    walk_send(&explorer->walk, control->next, path);
}

static void note_cut(void *context, const Path *path) {
    trace_cut(((Explorer *)context)->trace, path);
}

static LeewayMode leeway_mode(const Setting *setting) {
    return !setting->refuting      ? LEEWAY_INPUT
           : setting->open_choices ? LEEWAY_CHOICE
                                   : LEEWAY_LIKELY;
}

const Trace *r600_explore(MachineCode *machine, const Behaviour *source, Limits limits,
                          bool is_exact) {
    const Kernel *kernel = (const Kernel *)machine;
    Trace *trace = trace_new(source, is_exact);
    Terms *terms = trace->terms;
    Explorer explorer = {.bus = {load, store, load_local, store_local, load_constant,
                                 recognise_store, fault, barrier},
                         .item = {.terms = terms,
                                  kernel->code,
                                  &explorer.bus,
                                  {.mode = leeway_mode(&source->setting)}},
                         .kernel = kernel,
                         .trace = trace,
                         .walk = {.terms = terms, kernel->flow, limits, &explorer, step, note_cut}};
    Path *path = path_new(terms, PATH_REGISTERS + CHANNELS * kernel->code->resources.registers);
    explorer.item.leeway.on_integers = !kernel->has_floats;
    trace_enter(trace, path);
    path->slots[PATH_SCRATCH] = t_memory_var(terms, "scratch");
    explorer.item.held = path->slots + PATH_HELD;
    work_item_start(&explorer.item);
    explorer.constants = kernel_enter(kernel, source->arguments, input_memory(terms, 0),
                                      path->slots + PATH_REGISTERS);
    if (trace_is_excused(trace))
        path_free(path);
    else
        walk_run(&explorer.walk, path);
    trace->gave_up = explorer.walk.gave_up;
    if (explorer.item.leeway.reason)
        trace->leeway = g_intern_string(
            arena_printf(trace->arena, "the result may turn on %s", explorer.item.leeway.reason));
    trace->inexact = kernel->placement_doubt;
    if (kernel->code->reads_returned)
        trace_assume(trace,
                     "the driver binds a return buffer with a dword for each lane of the chip");
    if (explorer.item.may_write_beyond)
        trace_assume(trace, "an indexed write beyond the declared registers is dropped");
    if (explorer.item.leeway.has_floats)
        trace_assume(trace, "no float instruction takes or gives a denormal");
    return trace;
}
