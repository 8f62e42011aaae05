#include "verify/hexagon/explore.h"

#include "verify/hexagon/atomic.h"
#include "verify/hexagon/inline/events.h"
#include "verify/hexagon/named_registers.h"
#include "verify/hexagon/realignment.h"
#include "verify/hexagon/retry.h"
#include "verify/ir/run.h"

enum { MAX_TARGET_SPLITS = 4096, WORD_BYTES = 4 };

typedef struct Explorer {
    TracedCpu traced;
    Walk walk;
    unsigned node;
    unsigned splits; // of the current packet's targets
} Explorer;

// The table that a symbolic address indexes. Folding may have moved a constant from the index into
// the base, so a register that holds the index is better evidence than the nearest base.
static const JumpTable *find_table(const TracedCpu *traced, Term address) {
    enum { NEAR_BYTES = 1 << 16 };
    const JumpTable *nearest = NULL;
    const Region *region = t_region(address);
    address = t_unmoved(address, region);
    uint32_t anchor = t_anchor(address), least = NEAR_BYTES;
    FOR_EACH (JumpTable, table, traced->code->tables) {
        if (table->section->region != region)
            continue;
        Term offset = t_offset(address, -(int64_t)table->address);
        for (HexRegister reg = 0; reg < HEX_SP; reg++)
            if (offset == t_mul(traced->cpu.registers[reg], t_like(offset, WORD_BYTES)))
                return table;
        uint32_t distance = MIN(anchor - table->address, table->address - anchor);
        if (distance < least) {
            least = distance;
            nearest = table;
        }
    }
    bool is_data = image_symbol_at(traced->code->image, anchor);
    return is_data || (least && traced->trace->is_exact) ? NULL : nearest;
}

// A load from a jump table is spelled out, so that the jump can be followed to each case.
static Term load_or_look_up(HexBus *bus, Term when, Term address, unsigned bytes) {
    TracedCpu *traced = (TracedCpu *)bus;
    const JumpTable *table =
        bytes == WORD_BYTES && traced->code->tables->len && !is_fixed_address(address)
            ? find_table(traced, address)
            : NULL;
    if (!table)
        return boundary_load(traced, when, address, bytes);
    Term start = t_moved(bus->terms, table->section->region, table->address);
    Term offset = t_sub(address, start), entry = NULL;
    Term inside = t_and(is_aligned(offset, WORD_BYTES),
                        t_ult(offset, t_like(offset, WORD_BYTES * table->count)));
    trace_fault(traced->trace, t_and(when, t_not(inside)), CLAUSE_GUESS,
                "a jump table was misjudged");
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Term *values = ARENA_NEW(traced->trace->arena, Term, table->count);
    for (unsigned i = 0; i < table->count; i++)
        values[i] = t_load(section_memory(bus->terms, table->section),
                           t_offset(start, (int64_t)WORD_BYTES * i), WORD_BYTES);
    for (unsigned i = 0; i < table->count; i++) {
        Term value = values[i], picks = t_bool(bus->terms, false);
        if (!g_hash_table_add(done, (void *)value))
            continue;
        for (unsigned k = i; entry && k < table->count; k++)
            if (values[k] == value)
                picks = t_or(picks, t_eq(offset, t_like(offset, WORD_BYTES * k)));
        entry = entry ? t_ite(picks, value, entry) : value;
    }
    return entry;
}

static void stray(Explorer *explorer, Path *path, Term target, const char *what) {
    boundary_resume(&explorer->traced, path);
    trace_violation(explorer->traced.trace, (Violation){.when = t_bool(t_owner(target), true),
                                                        .clause = CLAUSE_CONTROL,
                                                        .what = what,
                                                        .address = target});
    path_free(path);
}

static void go_within(Explorer *explorer, Path *path, uint32_t address) {
    Code *code = explorer->traced.code;
    int node = code_node_at(code, address);
    if (node < 0) {
        stray(explorer, path, t_moved(explorer->walk.terms, code->section->region, address),
              address == code->end ? "running off the end of the function"
                                   : "a jump into a packet");
        return;
    }
    code_add_edge(code, explorer->node, node);
    walk_send(&explorer->walk, node, path);
}

// A jump to the function's start is a loop, unless the IR may call itself here.
static bool is_self_call(Explorer *explorer, Path *path, Term target) {
    boundary_resume(&explorer->traced, path);
    Trace *trace = explorer->traced.trace;
    const GPtrArray *events = trace_next_events(trace);
    bool is_call = false;
    for (guint i = 0; i < events->len; i++) {
        const Event *event = events->pdata[i];
        is_call |= event->callee == target && is_tail_call(event->holder);
    }
    if (is_call && trace->source->setting.function->flow->has_loops)
        trace->inexact = "a jump to the function's start may be a loop or a call";
    return is_call;
}

typedef enum Transfer { TRANSFER_JUMP, TRANSFER_CALL, TRANSFER_RETURN } Transfer;

static void go(Explorer *explorer, Path *path, Term target, Transfer transfer);

static void leave(Explorer *explorer, Path *path, Term target, Transfer transfer) {
    if (transfer != TRANSFER_CALL) {
        Path *returning = path_split(&path, t_eq(target, explorer->traced.on_entry[HEX_LR]));
        const GPtrArray *packets = explorer->traced.code->packets;
        if (returning)
            hex_check_realigned_exit(explorer->traced.trace, returning,
                                     ((const HexPacket *)packets->pdata[explorer->node])->address);
        walk_send(&explorer->walk, packets->len, returning);
    }
    if (!path)
        return;
    boundary_resume(&explorer->traced, path);
    if (transfer == TRANSFER_RETURN ||
        (transfer == TRANSFER_JUMP && !boundary_may_call(&explorer->traced, target))) {
        stray(explorer, path, target, "a jump or a return to the wrong address");
        return;
    }
    Term link = boundary_call(&explorer->traced, target);
    if (link)
        go(explorer, path, link, TRANSFER_RETURN);
    else
        path_free(path);
}

// A pointer that the function loads or is given may be the address of one of its blocks. Gives the
// rest of the path.
static Path *go_to_blocks(Explorer *explorer, Path *path, Term target) {
    const Behaviour *source = explorer->traced.trace->source;
    const Code *code = explorer->traced.code;
    const GPtrArray *globals = source->setting.function->globals;
    for (guint i = 0; i < globals->len; i++) {
        const Object *block = globals->pdata[i];
        if (!block->is_block || block->address - code->start >= code->end - code->start)
            continue;
        Path *taken = path_split(&path, t_eq(target, span_of(source, block).start));
        if (taken)
            go_within(explorer, taken, block->address);
    }
    return path;
}

static void go(Explorer *explorer, Path *path, Term target, Transfer transfer) {
    const Code *code = explorer->traced.code;
    Term condition = NULL, then = NULL, otherwise = NULL;
    while (path && explorer->splits++ < MAX_TARGET_SPLITS &&
           t_as_ite(target, &condition, &then, &otherwise)) {
        go(explorer, path_split(&path, condition), then, transfer);
        target = otherwise;
    }
    if (transfer == TRANSFER_JUMP && !is_fixed_address(target))
        path = go_to_blocks(explorer, path, target);
    if (!path)
        return;
    Term linked = t_unmoved(target, code->section->region);
    uint32_t address = t_is_const(linked) ? t_value(linked) : 0;
    bool is_within = (address > code->start && address < code->end) ||
                     (address == code->end && transfer == TRANSFER_RETURN) ||
                     (address == code->start && transfer == TRANSFER_JUMP &&
                      !is_self_call(explorer, path, target));
    if (is_within)
        go_within(explorer, path, address);
    else
        leave(explorer, path, target, transfer);
}

static void run_packet(Explorer *explorer, const HexPacket *packet, Path *path) {
    Cpu *cpu = &explorer->traced.cpu;
    Trace *trace = explorer->traced.trace;
    Term before = cpu->registers[HEX_SP];
    named_watch(&explorer->traced);
    trace->trapped = NULL;
    trace->volatiles_committed = path->slots[TRACE_VOLATILE_COUNT];
    HexTransfers transfers;
    if (!hex_execute_intrinsic(&explorer->traced, packet, &transfers))
        transfers = hex_execute_shared(&explorer->traced, packet);
    trace_end_step(trace);
    trace->volatiles_committed = NULL;
    named_watch(&explorer->traced);
    named_watch_counters(&explorer->traced, packet);
    Term after = cpu->registers[HEX_SP];
    Term rises = trace_move_stack(trace, before, after);
    if (trace->has_stopped) {
        path_free(path);
        return;
    }
    if (!t_is_false(rises))
        trace_release_stack(trace, before, after);
    if (trace->trapped)
        path = path_narrow(path, t_not(trace->trapped));
    explorer->splits = 0;
    for (unsigned i = 0; i < transfers.count; i++) {
        const struct HexTransfer *transfer = &transfers.items[i];
        go(explorer, path_split(&path, transfer->when), transfer->target,
           transfer->is_call ? TRANSFER_CALL : TRANSFER_JUMP);
    }
    if (path)
        go_within(explorer, path, packet->address + packet->size);
}

static void run_mark(Explorer *explorer, const Mark *mark, Path *path) {
    Trace *trace = explorer->traced.trace;
    Term stack_pointer = explorer->traced.cpu.registers[HEX_SP];
    trace->pc = mark->packet.address;
    trace->trapped = NULL;
    hex_execute_mark(&explorer->traced, mark);
    trace_end_step(trace);
    trace_check_stack(trace, stack_pointer);
    if (trace->has_stopped || trace_is_excused(trace))
        g_clear_pointer(&path, path_free);
    else if (trace->trapped)
        path = path_narrow(path, t_not(trace->trapped));
    unsigned epoch = path ? path->calls - 1 : 0;
    for (unsigned i = 0; i < mark->labels->len; i++) {
        Path *taken = path_split(&path, takes_label(trace->terms, epoch, i + 1));
        if (taken)
            go_within(explorer, taken, g_array_index(mark->labels, uint32_t, i));
    }
    if (path)
        go_within(explorer, path, mark->packet.address + mark->packet.size);
}

static void step(void *context, unsigned node, Path *path) {
    Explorer *explorer = context;
    const Code *code = explorer->traced.code;
    Trace *trace = explorer->traced.trace;
    const HexPacket *packet = node < code->packets->len ? code->packets->pdata[node] : NULL;
    const char *problem = packet ? hex_packet_problem(code->image, packet) : NULL;
    const Mark *mark = packet ? mark_of(packet) : NULL;
    if (packet && !problem)
        path = hex_cover_retries(&explorer->traced, &explorer->walk, node, path);
    explorer->node = node;
    boundary_resume(&explorer->traced, path);
    if (mark) {
        run_mark(explorer, mark, path);
        return;
    }
    if (packet && !problem) {
        trace->pc = packet->address;
        run_packet(explorer, packet, path);
        return;
    }
    if (problem)
        trace_gap(trace, t_bool(trace->terms, true), problem);
    else if (code->packets->len)
        boundary_return(&explorer->traced);
    else
        trace_fault(trace, t_bool(trace->terms, true), CLAUSE_CONTROL, "a function with no code");
    path_free(path);
}

static void note_cut(void *context, const Path *path) {
    trace_cut(((Explorer *)context)->traced.trace, path);
}

static const Trace *explore_once(Code *code, const Behaviour *source, Limits limits,
                                 bool is_exact) {
    Trace *trace = trace_new(source, is_exact);
    Explorer explorer = {0};
    explorer.walk = (Walk){.terms = trace->terms,
                           .flow = code_flow(code),
                           .limits = limits,
                           .context = &explorer,
                           .step = step,
                           .cut = note_cut};
    boundary_enter(&explorer.traced, code, trace);
    explorer.traced.cpu.bus.load = load_or_look_up;
    if (trace_is_excused(trace))
        path_free(trace->path);
    else
        walk_run(&explorer.walk, trace->path);
    trace->gave_up = explorer.walk.gave_up;
    return trace;
}

const Trace *hex_explore(MachineCode *machine, const Behaviour *source, Limits limits,
                         bool is_exact) {
    Code *code = (Code *)machine;
    const Trace *trace = explore_once(code, source, limits, is_exact);
    // An edge that a run found changes the order, and with it what is merged and what is a loop.
    while (!code->flow && !source->setting.refuting && !trace->gave_up)
        trace = explore_once(code, source, limits, is_exact);
    return trace;
}
