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

typedef struct Emulation {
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
} Emulation;

static Term address_term(const Emulation *emulation, uint32_t address) {
    return t_const(emulation->trace->terms, POINTER_WIDTH, address);
}

static uint32_t moved(const Emulation *emulation, const Region *region, uint32_t address) {
    return t_value(t_moved(emulation->trace->terms, region, address));
}

// What can be written is an input, and other functions do not run.
static bool relink(const Emulation *emulation, const Section *section, uint8_t *bytes) {
    const Code *code = emulation->traced.code;
    for (unsigned i = 0; i < section->reference_count && !section->writable; i++) {
        const Reference *reference = &section->references[i];
        uint32_t offset = reference->place - section->address;
        if ((!section->executable || reference->place - code->start < code->end - code->start) &&
            !relocation_store(reference->field, bytes + offset, section->size - offset,
                              t_value(reference_value(emulation->trace->terms, reference))))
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
static bool move_image(Emulation *emulation) {
    const Layout *layout = emulation->trace->layout;
    const Code *code = emulation->traced.code;
    Arena *arena = emulation->trace->arena;
    emulation->entry = moved(emulation, code->section->region, code->start);
    emulation->return_address = moved(emulation, layout->caller, RETURN_ADDRESS);
    emulation->stack_top = moved(emulation, layout->stack, layout->stack_top);
    emulation->image = (Image){
        .sections = arena_pointers(arena),
        .small_data = moved(emulation, code->image->small_data_region, code->image->small_data)};
    for (guint i = 0; i < layout->sections->len; i++) {
        Section *section = arena_copy(arena, layout->sections->pdata[i], sizeof *section);
        uint8_t *bytes = section->bytes ? arena_copy(arena, section->bytes, section->size) : NULL;
        if (bytes && !relink(emulation, section, bytes))
            return false;
        section->bytes = bytes;
        section->address = moved(emulation, section->region, section->address);
        g_ptr_array_add(emulation->image.sections, section);
    }
    g_ptr_array_sort(emulation->image.sections, by_address);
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

static void give_range(Emulation *emulation, uint32_t start, uint64_t length) {
    Trace *trace = emulation->trace;
    for (uint64_t chunk = start & -CHUNK_BYTES; chunk < start + length && !emulation->overflows;
         chunk += CHUNK_BYTES) {
        if (g_hash_table_contains(emulation->chunks, GUINT_TO_POINTER(chunk)) ||
            is_read_only(&emulation->image, chunk))
            continue;
        uint64_t *pieces = g_malloc(CHUNK_BYTES);
        for (unsigned i = 0; i < CHUNK_BYTES / PIECE_BYTES; i++)
            pieces[i] = t_evaluate(trace_peek(trace, t_bool(trace->terms, true),
                                              address_term(emulation, chunk + PIECE_BYTES * i),
                                              PIECE_BYTES),
                                   emulation->inputs);
        g_hash_table_insert(emulation->chunks, GUINT_TO_POINTER(chunk), pieces);
        emulation->overflows = g_hash_table_size(emulation->chunks) > MAX_CHUNKS ||
                               !qemu_write(emulation->qemu, chunk, pieces, CHUNK_BYTES, NULL);
    }
}

static void give_memory(Emulation *emulation) {
    const Trace *trace = emulation->trace;
    uint32_t floor =
        t_evaluate(emulation->traced.cpu.registers[HEX_SP], emulation->inputs) - SPARE_FRAME_BYTES;
    g_hash_table_remove_all(emulation->chunks);
    give_range(emulation, floor, emulation->stack_top - floor);
    const Region *result = trace->layout->result;
    if (result)
        give_range(emulation, moved(emulation, result, result->address), result->size);
    // An access may move across a call whose attributes allow it.
    bool are_few = trace->source->accesses->len <= FEW_ACCESSES;
    FOR_EACH (Access, access, trace->source->accesses)
        if ((are_few || access->epoch == trace->path->calls) &&
            !(access->object && access->object->is_local))
            give_range(emulation, t_value(access->address), t_value(access->length));
    const GPtrArray *globals = trace->source->setting.function->globals;
    for (guint i = 0; i < globals->len; i++) {
        const Object *global = globals->pdata[i];
        if (!global->is_constant)
            give_range(emulation, t_value(span_of(trace->source, global).start),
                       MIN(global->size, CHUNK_BYTES));
    }
    if (emulation->watched)
        give_range(emulation, emulation->watched, PIECE_BYTES);
}

static bool take_chunk(Emulation *emulation, uint32_t chunk, const uint8_t *given) {
    uint8_t bytes[CHUNK_BYTES];
    if (!qemu_read(emulation->qemu, chunk, bytes, sizeof bytes, NULL))
        return false;
    for (unsigned i = 0; i < CHUNK_BYTES; i += 4) {
        uint32_t word = 0;
        memcpy(&word, bytes + i, sizeof word);
        if (!given || memcmp(given + i, &word, sizeof word) != 0)
            trace_poke(emulation->trace, address_term(emulation, chunk + i),
                       address_term(emulation, word));
    }
    return true;
}

static bool take_memory(Emulation *emulation, uint32_t stack_pointer) {
    bool taken = true;
    GHashTableIter at;
    g_hash_table_iter_init(&at, emulation->chunks);
    for (void *chunk = NULL, *given = NULL; g_hash_table_iter_next(&at, &chunk, &given);)
        taken &= take_chunk(emulation, GPOINTER_TO_UINT(chunk), given);
    uint32_t top = emulation->stack_top;
    for (uint32_t chunk = stack_pointer & -CHUNK_BYTES;
         chunk < top && top - chunk < MAX_CHUNKS * CHUNK_BYTES; chunk += CHUNK_BYTES)
        if (!g_hash_table_contains(emulation->chunks, GUINT_TO_POINTER(chunk)))
            taken &= take_chunk(emulation, chunk, NULL);
    return taken && (stack_pointer > top || top - stack_pointer < (MAX_CHUNKS - 1) * CHUNK_BYTES);
}

// NULL if a stop would be taken for the function's own start, or would overwrite data.
static GArray *find_stops(Emulation *emulation) {
    const Code *code = emulation->traced.code;
    g_autoptr(GArray) stops = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_val(stops, emulation->return_address);
    FOR_EACH (Reference, reference, code->image->references) {
        const Symbol *symbol = reference->place - code->start < code->end - code->start
                                   ? image_symbol_at(code->image, reference->value)
                                   : NULL;
        LLVMValueRef global =
            symbol ? program_lookup(code->convention->program, symbol->name) : NULL;
        if (symbol && !symbol->section && (!global || LLVMIsAFunction(global)))
            g_array_append_val(stops,
                               ((uint32_t){moved(emulation, symbol->region, symbol->address)}));
    }
    const GPtrArray *events = trace_next_events(emulation->trace);
    for (guint i = 0; i < events->len; i++) {
        const Event *event = events->pdata[i];
        uint32_t callee = event->callee ? t_value(event->callee) : emulation->return_address;
        if (callee == emulation->entry)
            return NULL;
        g_array_append_val(stops, callee);
    }
    FOR_EACH (Access, access, emulation->trace->source->accesses)
        FOR_EACH (uint32_t, stop, stops)
            if (t_is_true(range_overlaps_fixed(access->address, access->length, *stop, 4)))
                return NULL;
    return g_steal_pointer(&stops);
}

enum { PREDICATE_BITS = (HVX_REGISTER_COUNT - HVX_Q0) * MAX_VECTOR_BYTES };

static void give_vectors(Emulation *emulation) {
    const Term *terms = emulation->traced.cpu.registers + HEX_REGISTER_COUNT;
    uint32_t words[QEMU_VECTOR_WORDS];
    for (unsigned i = 0; i < QEMU_PREDICATES_WORD; i++)
        words[i] = terms[i] ? t_evaluate(terms[i], emulation->inputs) : 0;
    const Term *bits = terms + QEMU_PREDICATES_WORD;
    uint8_t *bytes = (uint8_t *)(words + QEMU_PREDICATES_WORD);
    for (unsigned i = 0; i < PREDICATE_BITS; i++)
        bytes[i] = bits[i] && t_evaluate(bits[i], emulation->inputs);
    qemu_write_vectors(emulation->qemu, words);
}

static bool take_vectors(Emulation *emulation) {
    Term *terms = emulation->traced.cpu.registers + HEX_REGISTER_COUNT;
    uint32_t words[QEMU_VECTOR_WORDS];
    if (!qemu_read_vectors(emulation->qemu, words))
        return false;
    for (unsigned i = 0; i < QEMU_PREDICATES_WORD; i++)
        terms[i] = terms[i] ? t_like(terms[i], words[i]) : NULL;
    Term *bits = terms + QEMU_PREDICATES_WORD;
    const uint8_t *bytes = (const uint8_t *)(words + QEMU_PREDICATES_WORD);
    for (unsigned i = 0; i < PREDICATE_BITS; i++)
        bits[i] = bits[i] ? t_like(bits[i], bytes[i]) : NULL;
    return true;
}

// Runs from `*pc` to the next stop. Gives what kept QEMU from that, or NULL.
static const char *run_segment(Emulation *emulation, uint32_t *pc) {
    Trace *trace = emulation->trace;
    Term *registers = emulation->traced.cpu.registers, always = t_bool(trace->terms, true);
    QemuState state = {.pc = *pc};
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        state.registers[reg] = t_evaluate(registers[reg], emulation->inputs);
    give_memory(emulation);
    bool has_hvx = emulation->traced.code->has_hvx;
    if (has_hvx)
        give_vectors(emulation);
    g_autoptr(GArray) stops = find_stops(emulation);
    double seconds = MIN(SEGMENT_SECONDS, emulation->deadline - clock_seconds());
    if (emulation->overflows || !stops ||
        !qemu_run(emulation->qemu, &state, (const uint32_t *)(void *)stops->data, stops->len,
                  seconds, NULL))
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
    if (has_hvx && !take_vectors(emulation))
        return "vectors that QEMU did not give back";
    return take_memory(emulation, state.registers[HEX_SP]) ? NULL
                                                           : "a frame too large to take from QEMU";
}

static const char *run_to_return(Emulation *emulation) {
    Trace *trace = emulation->trace;
    uint32_t pc = emulation->entry, room = trace->layout->stack_top -
                                           t_value(layout_frame_floor(trace->layout, trace->terms));
    // The frame may grow far past what is given.
    emulation->overflows = !qemu_map(emulation->qemu, emulation->stack_top - room, room, NULL);
    while (!trace_is_excused(trace)) {
        const char *problem = run_segment(emulation, &pc);
        if (problem || trace->has_stopped)
            return problem;
        Term link = pc == emulation->return_address
                        ? address_term(emulation, pc)
                        : boundary_call(&emulation->traced, address_term(emulation, pc));
        if (!link)
            return NULL;
        pc = t_evaluate(link, emulation->inputs);
        if (pc == emulation->return_address) {
            boundary_return(&emulation->traced);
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

// Starting QEMU takes far longer than most runs.
static Qemu *take_guest(Code *code, GError **error) {
    if (!code->idle_guest)
        code->idle_guest = qemu_slot_new(code->arena);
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
    Emulation emulation = {.trace = trace,
                           .inputs = inputs,
                           .qemu = qemu,
                           .chunks = chunks,
                           .watched = watched,
                           .deadline = deadline};
    boundary_enter(&emulation.traced, code, trace);
    const char *problem = NULL;
    if (error)
        problem = arena_printf(trace->arena, "%s", error->message);
    else if (code->has_hvx && code->convention->vector_bytes != MAX_VECTOR_BYTES)
        problem = "HVX of 64 bytes, which QEMU lacks";
    // It takes some of their encodings for other instructions, and raises no signal.
    else if (code->has_vector_floats)
        problem = "HVX's floats, which QEMU lacks";
    else if (!move_image(&emulation) || !qemu_load(qemu, &emulation.image, NULL) ||
             g_hash_table_size(code->image->unlinked))
        problem = "an object that QEMU cannot load";
    else if (source->setting.function->has_inline_events)
        problem = "an instruction whose effects QEMU does not show";
    else if (source->setting.function->watched_registers)
        problem = "a register whose values QEMU does not show";
    else if (!is_concrete(source))
        problem = "an address that the IR leaves open";
    else if (strays_near_constants(source, &emulation.image))
        problem = "memory that QEMU cannot be given";
    else
        problem = run_to_return(&emulation);
    if (problem)
        trace_gap(trace, t_bool(trace->terms, true), problem);
    else if (!trace->violations->len && qemu_is_alive(qemu))
        *code->idle_guest = g_steal_pointer(&qemu);
    path_free(trace->path);
    return trace;
}
