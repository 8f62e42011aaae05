// QEMU runs the code from one call to the next, and the trace does the rest as it does for the
// model.
#include "support/clock.h"
#include "verify/hexagon/explore.h"
#include "verify/hexagon/link/relocation.h"
#include "verify/hexagon/qemu.h"

#include <signal.h>

// Memory is inputs all over, so only chunks near what the IR touches are given to QEMU.
enum { CHUNK_BYTES = 128, MAX_CHUNKS = 4096, SPARE_FRAME_BYTES = 1024, PIECE_BYTES = 8 };
enum { FEW_ACCESSES = 64 };
static const double SEGMENT_SECONDS = 2;

typedef struct Bridge {
    TracedCpu traced;
    Trace *trace;
    const Inputs *inputs;
    Qemu *qemu;
    Image image; // the sections that the function reaches, where this run has them
    uint32_t entry, return_address, stack_top;
    GHashTable *chunks; // from an address to the bytes that QEMU was given there
    uint32_t watched;
    bool overflows;
    double deadline;
} Bridge;

static Term address_term(const Bridge *bridge, uint32_t address) {
    return t_const(bridge->trace->terms, POINTER_WIDTH, address);
}

static uint32_t moved(const Bridge *bridge, const Region *region, uint32_t address) {
    return t_value(t_moved(bridge->trace->terms, region, address));
}

// What can be written is an input, and other functions do not run.
static bool relink(const Bridge *bridge, const Section *section, uint8_t *bytes) {
    const Code *code = bridge->traced.code;
    for (unsigned i = 0; i < section->reference_count && !section->writable; i++) {
        const Reference *reference = &section->references[i];
        uint32_t offset = reference->place - section->address;
        if ((!section->executable || reference->place - code->start < code->end - code->start) &&
            !relocation_store(reference->field, bytes + offset, section->size - offset,
                              t_value(reference_value(bridge->trace->terms, reference))))
            return false;
    }
    return true;
}

static int by_address(const void *a, const void *b) {
    uint32_t first = (*(const Section *const *)a)->address,
             second = (*(const Section *const *)b)->address;
    return (first > second) - (first < second);
}

// Fails if a branch no longer reaches its target.
static bool move_image(Bridge *bridge) {
    const Layout *layout = bridge->trace->layout;
    const Code *code = bridge->traced.code;
    Arena *arena = bridge->trace->arena;
    bridge->entry = moved(bridge, code->section->region, code->start);
    bridge->return_address = moved(bridge, layout->caller, RETURN_ADDRESS);
    bridge->stack_top = moved(bridge, layout->stack, layout->stack_top);
    bridge->image = (Image){
        .sections = arena_pointers(arena),
        .small_data = moved(bridge, code->image->small_data_region, code->image->small_data)};
    for (guint i = 0; i < layout->sections->len; i++) {
        Section *section = arena_copy(arena, layout->sections->pdata[i], sizeof *section);
        uint8_t *bytes = section->bytes ? arena_copy(arena, section->bytes, section->size) : NULL;
        if (bytes && !relink(bridge, section, bytes))
            return false;
        section->bytes = bytes;
        section->address = moved(bridge, section->region, section->address);
        g_ptr_array_add(bridge->image.sections, section);
    }
    g_ptr_array_sort(bridge->image.sections, by_address);
    return true;
}

static bool is_read_only(const Image *image, uint32_t chunk) {
    for (guint i = 0; i < image->sections->len; i++) {
        const Section *section = image->sections->pdata[i];
        if (!section->writable && chunk < section->address + section->size &&
            section->address < chunk + CHUNK_BYTES)
            return true;
    }
    return false;
}

static void give_range(Bridge *bridge, uint32_t start, uint64_t length) {
    Trace *trace = bridge->trace;
    for (uint64_t chunk = start & -CHUNK_BYTES; chunk < start + length && !bridge->overflows;
         chunk += CHUNK_BYTES) {
        if (g_hash_table_contains(bridge->chunks, GUINT_TO_POINTER(chunk)) ||
            is_read_only(&bridge->image, chunk))
            continue;
        uint64_t *pieces = g_malloc(CHUNK_BYTES);
        for (unsigned i = 0; i < CHUNK_BYTES / PIECE_BYTES; i++)
            pieces[i] =
                t_evaluate(trace_peek(trace, t_bool(trace->terms, true),
                                      address_term(bridge, chunk + PIECE_BYTES * i), PIECE_BYTES),
                           bridge->inputs);
        g_hash_table_insert(bridge->chunks, GUINT_TO_POINTER(chunk), pieces);
        bridge->overflows = g_hash_table_size(bridge->chunks) > MAX_CHUNKS ||
                            !qemu_write(bridge->qemu, chunk, pieces, CHUNK_BYTES, NULL);
    }
}

static void give_memory(Bridge *bridge) {
    const Trace *trace = bridge->trace;
    uint32_t floor =
        t_evaluate(bridge->traced.cpu.registers[HEX_SP], bridge->inputs) - SPARE_FRAME_BYTES;
    g_hash_table_remove_all(bridge->chunks);
    give_range(bridge, floor, bridge->stack_top - floor);
    const Region *result = trace->layout->result;
    if (result)
        give_range(bridge, moved(bridge, result, result->address), result->size);
    // An access may move across a call whose attributes allow it.
    bool are_few = trace->source->accesses->len <= FEW_ACCESSES;
    FOR_EACH (Access, access, trace->source->accesses)
        if ((are_few || access->epoch == trace->path->calls) &&
            !(access->object && access->object->is_local))
            give_range(bridge, t_value(access->address), t_value(access->length));
    const GPtrArray *globals = trace->source->setting.function->globals;
    for (guint i = 0; i < globals->len; i++) {
        const Object *global = globals->pdata[i];
        if (!global->is_constant)
            give_range(bridge, t_value(span_of(trace->source, global).start),
                       MIN(global->size, CHUNK_BYTES));
    }
    if (bridge->watched)
        give_range(bridge, bridge->watched, PIECE_BYTES);
}

static bool take_chunk(Bridge *bridge, uint32_t chunk, const uint8_t *given) {
    uint8_t bytes[CHUNK_BYTES];
    if (!qemu_read(bridge->qemu, chunk, bytes, sizeof bytes, NULL))
        return false;
    for (unsigned i = 0; i < CHUNK_BYTES; i += 4) {
        uint32_t word = 0;
        memcpy(&word, bytes + i, sizeof word);
        if (!given || memcmp(given + i, &word, sizeof word) != 0)
            trace_poke(bridge->trace, address_term(bridge, chunk + i), address_term(bridge, word));
    }
    return true;
}

static bool take_memory(Bridge *bridge, uint32_t stack_pointer) {
    bool taken = true;
    GHashTableIter at;
    g_hash_table_iter_init(&at, bridge->chunks);
    for (void *chunk = NULL, *given = NULL; g_hash_table_iter_next(&at, &chunk, &given);)
        taken &= take_chunk(bridge, GPOINTER_TO_UINT(chunk), given);
    uint32_t top = bridge->stack_top;
    for (uint32_t chunk = stack_pointer & -CHUNK_BYTES;
         chunk < top && top - chunk < MAX_CHUNKS * CHUNK_BYTES; chunk += CHUNK_BYTES)
        if (!g_hash_table_contains(bridge->chunks, GUINT_TO_POINTER(chunk)))
            taken &= take_chunk(bridge, chunk, NULL);
    return taken && (stack_pointer > top || top - stack_pointer < (MAX_CHUNKS - 1) * CHUNK_BYTES);
}

// NULL if a stop would be taken for the function's own start, or would overwrite data.
static GArray *find_stops(Bridge *bridge) {
    const Code *code = bridge->traced.code;
    g_autoptr(GArray) stops = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_val(stops, bridge->return_address);
    FOR_EACH (Reference, reference, code->image->references) {
        const Symbol *symbol = reference->place - code->start < code->end - code->start
                                   ? image_symbol_at(code->image, reference->value)
                                   : NULL;
        LLVMValueRef global =
            symbol ? program_lookup(code->convention->program, symbol->name) : NULL;
        if (symbol && !symbol->section && (!global || LLVMIsAFunction(global)))
            g_array_append_val(stops, ((uint32_t){moved(bridge, symbol->region, symbol->address)}));
    }
    const GPtrArray *events = trace_next_events(bridge->trace);
    for (guint i = 0; i < events->len; i++) {
        const Event *event = events->pdata[i];
        uint32_t callee = event->callee ? t_value(event->callee) : bridge->return_address;
        if (callee == bridge->entry)
            return NULL;
        g_array_append_val(stops, callee);
    }
    FOR_EACH (Access, access, bridge->trace->source->accesses)
        FOR_EACH (uint32_t, stop, stops)
            if (t_is_true(range_overlaps_fixed(access->address, access->length, *stop, 4)))
                return NULL;
    return g_steal_pointer(&stops);
}

// Runs from `*pc` to the next stop. Gives what kept QEMU from that, or NULL.
static const char *run_segment(Bridge *bridge, uint32_t *pc) {
    Trace *trace = bridge->trace;
    Term *registers = bridge->traced.cpu.registers, always = t_bool(trace->terms, true);
    QemuState state = {.pc = *pc};
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        state.registers[reg] = t_evaluate(registers[reg], bridge->inputs);
    give_memory(bridge);
    g_autoptr(GArray) stops = find_stops(bridge);
    double seconds = MIN(SEGMENT_SECONDS, bridge->deadline - clock_seconds());
    if (bridge->overflows || !stops ||
        !qemu_run(bridge->qemu, &state, (const uint32_t *)(void *)stops->data, stops->len, seconds,
                  NULL))
        return "memory or calls that QEMU cannot be given";
    if (state.end == QEMU_SYSTEM_CALL)
        return "a system call, which code under test may not make";
    if (state.end == QEMU_SIGNAL && state.signal == SIGILL)
        return "an instruction that QEMU lacks";
    if (state.end == QEMU_SIGNAL)
        trace_fault(trace, always, CLAUSE_TRAP,
                    arena_printf(trace->arena, "QEMU stops with: %s", g_strsignal(state.signal)));
    if (state.end == QEMU_TIMEOUT && seconds == SEGMENT_SECONDS)
        trace_fault(trace, always, CLAUSE_HANG,
                    "under QEMU the machine code runs on long after the IR is done");
    trace->has_stopped |= state.end != QEMU_STOPPED;
    if (state.end != QEMU_STOPPED)
        return state.end == QEMU_TIMEOUT && seconds < SEGMENT_SECONDS
                   ? "a run that QEMU did not finish in time"
                   : NULL;
    // QEMU sets USR's sticky flags, which the model does not keep.
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        if (reg != HEX_USR)
            registers[reg] = t_like(registers[reg], state.registers[reg]);
    *pc = state.pc;
    return take_memory(bridge, state.registers[HEX_SP]) ? NULL
                                                        : "a frame too large to take from QEMU";
}

static const char *run_to_return(Bridge *bridge) {
    Trace *trace = bridge->trace;
    uint32_t pc = bridge->entry, room = trace->layout->stack_top -
                                        t_value(layout_frame_floor(trace->layout, trace->terms));
    // The frame may grow far past what is given.
    bridge->overflows = !qemu_map(bridge->qemu, bridge->stack_top - room, room, NULL);
    while (!trace_is_excused(trace)) {
        const char *problem = run_segment(bridge, &pc);
        if (problem || trace->has_stopped)
            return problem;
        Term link = pc == bridge->return_address
                        ? address_term(bridge, pc)
                        : boundary_call(&bridge->traced, address_term(bridge, pc));
        if (!link)
            return NULL;
        pc = t_evaluate(link, bridge->inputs);
        if (pc == bridge->return_address) {
            boundary_return(&bridge->traced);
            break;
        }
    }
    return NULL;
}

// QEMU has the image's own bytes around each read-only section, and not the inputs.
static bool strays_near_constants(const Behaviour *source, const Image *image) {
    FOR_EACH (Access, access, source->accesses) {
        uint32_t first = t_value(access->address), last = first + t_value(access->length) - 1;
        const Section *section = image_section_at(image, first);
        bool is_constant =
            section && !section->writable && section == image_section_at(image, last);
        if (!is_constant &&
            (is_read_only(image, first & -CHUNK_BYTES) || is_read_only(image, last & -CHUNK_BYTES)))
            return true;
    }
    return false;
}

static bool is_concrete(const Behaviour *source) {
    bool is_known = true;
    FOR_EACH (Access, access, source->accesses)
        is_known &= t_is_const(access->address) && t_is_const(access->length);
    FOR_EACH (Event, event, source->events)
        is_known &= t_is_true(event->when) && (!event->callee || t_is_const(event->callee));
    return is_known;
}

static void release_guest(void *slot) {
    g_clear_pointer((Qemu **)slot, qemu_free);
}

// Starting QEMU takes far longer than most runs.
static Qemu *take_guest(Code *code, GError **error) {
    if (!code->idle_guest)
        code->idle_guest = arena_own(code->arena, ARENA_NEW(code->arena, Qemu *, 1), release_guest);
    return *code->idle_guest ? g_steal_pointer(code->idle_guest) : qemu_start(error);
}

const Trace *hex_run_on_qemu(MachineCode *machine, const Behaviour *source, const Inputs *inputs,
                             uint32_t watched, double deadline) {
    Code *code = (Code *)machine;
    Trace *trace = trace_new(source, false);
    trace->is_blind = true;
    g_autoptr(GError) error = NULL;
    g_autoptr(Qemu) qemu = take_guest(code, &error);
    g_autoptr(GHashTable) chunks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Bridge bridge = {.trace = trace,
                     .inputs = inputs,
                     .qemu = qemu,
                     .chunks = chunks,
                     .watched = watched,
                     .deadline = deadline};
    boundary_enter(&bridge.traced, code, trace);
    const char *problem = NULL;
    if (!qemu)
        problem = arena_printf(trace->arena, "%s", error->message);
    else if (!move_image(&bridge) || !qemu_load(qemu, &bridge.image, NULL) ||
             g_hash_table_size(code->image->unlinked))
        problem = "an object that QEMU cannot load";
    else if (!is_concrete(source))
        problem = "an address that the IR leaves open";
    else if (strays_near_constants(source, &bridge.image))
        problem = "memory that QEMU cannot be given";
    else
        problem = run_to_return(&bridge);
    if (problem)
        trace_gap(trace, t_bool(trace->terms, true), problem);
    else if (!trace->violations->len && qemu_is_alive(qemu))
        *code->idle_guest = g_steal_pointer(&qemu);
    path_free(trace->path);
    return trace;
}
