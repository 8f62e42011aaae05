// One attempt is run on an arbitrary word, and made to fail. Each register and stack slot that it
// changes is given an arbitrary value, and the attempt is run again, until one changes nothing
// else. The state is then an invariant of the retry loop.
#include "verify/hexagon/retry.h"

#include "verify/hexagon/atomic.h"

enum { MAX_ROUNDS = 8, MAX_ATTEMPT_PACKETS = 512 };

typedef struct Induction {
    TracedCpu *traced;
    Walk *walk;
    unsigned node;
    Term has_failed;
    bool *may_store;                 // by node: a store-conditional can come before a locked load
    bool varies[HEX_REGISTER_COUNT]; // from one attempt to the next
    GArray *cells;                   // of Access: the stack slots that do
    bool has_grown;
} Induction;

static AtomicStepKind kind_at(const Code *code, unsigned node) {
    return node < code->packets->len ? hex_step_kind(code->packets->pdata[node]) : STEP_PLAIN;
}

static bool *find_ways_to_store(const Code *code) {
    bool *may_store = g_new0(bool, code->packets->len + 1);
    for (guint node = 0; node < code->packets->len; node++)
        may_store[node] = kind_at(code, node) == STEP_STORES_IF_RESERVED;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (guint i = code->edges->len; i-- > 0;) {
            Edge edge = g_array_index(code->edges, Edge, i);
            if (may_store[edge.to] && !may_store[edge.from] &&
                kind_at(code, edge.from) != STEP_RESERVES)
                may_store[edge.from] = has_grown = true;
        }
    }
    return may_store;
}

static Path *generalise(const Induction *induction, const Path *start) {
    TracedCpu *traced = induction->traced;
    HexBus *bus = &traced->cpu.bus;
    Path *path = path_copy(start);
    boundary_resume(traced, path);
    Term *registers = traced->cpu.registers, *stack = &path->slots[TRACE_STACK];
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        if (induction->varies[reg])
            registers[reg] = t_ite(induction->has_failed,
                                   bus->unknown(bus, "after a failure", hex_register_width(reg)),
                                   registers[reg]);
    FOR_EACH (Access, cell, induction->cells)
        *stack = t_store(*stack, cell->address,
                         t_ite(induction->has_failed,
                               bus->unknown(bus, "after a failure", 8 * cell->alignment),
                               t_load(*stack, cell->address, cell->alignment)));
    return path;
}

// No fault by itself: only a concrete run can show one.
static void give_up(Trace *trace, Term when) {
    trace_fault(trace, when, CLAUSE_GUESS, "no invariant was found for a retry loop");
    trace->lacks_invariant = true;
}

static bool is_same(const Path *path, Term before, Term after) {
    return before == after || path_given(path, before) == path_given(path, after);
}

static void compare_stack(Induction *induction, const Path *head, const Path *path) {
    Trace *trace = induction->traced->trace;
    FOR_EACH (Access, store, trace->stack_stores) {
        bool is_known = false;
        FOR_EACH (Access, cell, induction->cells)
            is_known |= cell->address == store->address && cell->length == store->length;
        if (is_known)
            continue;
        if (!t_is(store->length, store->alignment) ||
            !t_is_true(is_aligned(store->address, store->alignment))) {
            give_up(trace, t_bool(trace->terms, true));
        } else if (!is_same(path,
                            t_load(head->slots[TRACE_STACK], store->address, store->alignment),
                            t_load(path->slots[TRACE_STACK], store->address, store->alignment))) {
            g_array_append_val(induction->cells, *store);
            induction->has_grown = true;
        }
    }
}

static void compare(Induction *induction, const Path *head, const Path *path) {
    static const unsigned KEPT[] = {TRACE_WORLD,         TRACE_VOLATILE_COUNT, TRACE_VOLATILE_BYTES,
                                    TRACE_ATOMIC_COUNT,  TRACE_GUARD_ADDRESS,  TRACE_GUARD_IS_LOST,
                                    TRACE_SLOTS + HEX_SP};
    Trace *trace = induction->traced->trace;
    for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++) {
        Term before = head->slots[KEPT[i]], after = path->slots[KEPT[i]];
        if (before && !is_same(path, before, after))
            give_up(trace, t_width(before) ? t_ne(before, after) : t_bool(trace->terms, true));
    }
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        if (reg != HEX_SP && !induction->varies[reg] &&
            !is_same(path, head->slots[TRACE_SLOTS + reg], path->slots[TRACE_SLOTS + reg]))
            induction->varies[reg] = induction->has_grown = true;
    for (unsigned slot = TRACE_SLOTS + HEX_REGISTER_COUNT; slot < path->slot_count; slot++)
        if (!is_same(path, head->slots[slot], path->slots[slot]))
            give_up(trace, t_ne(head->slots[slot], path->slots[slot]));
    compare_stack(induction, head, path);
}

static Path *take_next(Walk *walk, unsigned *node) {
    for (*node = 0; *node < walk->flow->count; ++*node) {
        Path *path = walk->queues[*node];
        if (path) {
            walk->queues[*node] = path->next;
            return path;
        }
    }
    return NULL;
}

// Follows a failing attempt back to its locked load. Returns the most draws that any path made.
static unsigned attempt(Induction *induction, const Path *head) {
    TracedCpu *traced = induction->traced;
    Trace *trace = traced->trace;
    Walk *walk = induction->walk;
    unsigned draws = head->draws, node = 0, packets = 0;
    walk->step(walk->context, induction->node, path_copy(head));
    for (Path *path = NULL; (path = take_next(walk, &node));) {
        draws = MAX(draws, path->draws);
        path = path_narrow(path, path->slots[TRACE_WILL_RETRY]);
        if (!path)
            continue;
        boundary_resume(traced, path);
        bool has_tried = t_is(path->slots[TRACE_RESERVED_BYTES], 0);
        bool has_left = node == traced->code->packets->len || path->calls != head->calls;
        if (!has_tried && (has_left || !induction->may_store[node])) {
            // It leaves before the store, as the last attempt may on the same word.
        } else if (has_left) {
            trace_fault(trace, t_bool(trace->terms, true), CLAUSE_ATOMIC,
                        "a store-conditional fails, and is not tried again");
        } else if (node == induction->node) {
            compare(induction, head, path);
        } else if (kind_at(traced->code, node) == STEP_RESERVES ||
                   packets++ > MAX_ATTEMPT_PACKETS) {
            give_up(trace, t_bool(trace->terms, true));
        } else {
            walk->step(walk->context, node, g_steal_pointer(&path));
        }
        path_free(path);
    }
    return draws;
}

Path *hex_cover_retries(TracedCpu *traced, Walk *walk, unsigned node, Path *path) {
    Trace *trace = traced->trace;
    if (!atomic_is_watching(trace) || traced->is_retrying || trace->source->setting.refuting ||
        kind_at(traced->code, node) != STEP_RESERVES)
        return path;
    g_autofree bool *may_store = find_ways_to_store(traced->code);
    g_autofree Path **queues = g_new0(Path *, walk->flow->count);
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(Access));
    g_autoptr(GArray) stores = g_array_new(false, false, sizeof(Access));
    Induction induction = {.traced = traced,
                           .walk = walk,
                           .node = node,
                           .has_failed = other_thread(OTHER_FAILS, path->slots[TRACE_ATOMIC_COUNT]),
                           .may_store = may_store,
                           .cells = cells,
                           .has_grown = true};
    Walk outer = *walk;
    guint violations = trace->violations->len, gaps = trace->gaps->len;
    Path *general = NULL;
    walk->queues = queues;
    trace->stack_stores = stores;
    traced->is_retrying = true;
    for (unsigned round = 0; induction.has_grown && round < MAX_ROUNDS; round++) {
        induction.has_grown = false;
        g_array_set_size(trace->violations, violations);
        g_array_set_size(trace->gaps, gaps);
        g_array_set_size(stores, 0);
        path_free(general);
        general = generalise(&induction, path);
        general->draws = attempt(&induction, general);
    }
    // This makes the solver's counterexample one with a failure.
    for (guint i = violations; i < trace->violations->len; i++) {
        Term *when = &g_array_index(trace->violations, Violation, i).when;
        *when = t_and(*when, induction.has_failed);
    }
    traced->is_retrying = false;
    trace->stack_stores = NULL;
    walk->queues = outer.queues;
    walk->queued = outer.queued;
    path_free(path);
    boundary_resume(traced, general);
    if (induction.has_grown)
        give_up(trace, induction.has_failed);
    return general;
}
