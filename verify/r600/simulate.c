// Runs the first work-item of a launch by itself, and says what it wrote.
#include "support/clock.h"
#include "verify/r600/kernel.h"

enum { CLOCK_INTERVAL = 1024, MAX_TERMS = 8 * 1000 * 1000 };

typedef struct Simulator {
    Bus bus;
    const Image *image;
    Term memory, constants;
    GHashTable *written; // the addresses of bytes
    const char *fault;
} Simulator;

static void fault(Bus *bus, Term when, const char *what) {
    Simulator *s = (Simulator *)bus;
    if (t_is_true(when) && !s->fault)
        s->fault = what;
}

static Term load(Bus *bus, Term when, Term address, unsigned bytes) {
    const Simulator *s = (Simulator *)bus;
    fault(bus, t_and(when, t_not(is_aligned(address, bytes))), "a misaligned load");
    const Section *section = image_section_at(s->image, t_value(address));
    return t_load(section ? section_memory(t_owner(when), section) : s->memory,
                  t_and(address, t_like(address, -(Bits)bytes)), bytes);
}

static void store(Bus *bus, Term when, Term address, Term value) {
    Simulator *s = (Simulator *)bus;
    unsigned bytes = t_width(value) / 8;
    fault(bus, t_and(when, t_not(is_aligned(address, bytes))), "a misaligned store");
    if (t_is_false(when) || s->fault)
        return;
    s->memory = t_store(s->memory, address, value);
    for (unsigned i = 0; i < bytes; i++)
        g_hash_table_add(s->written, GUINT_TO_POINTER((uint32_t)t_value(address) + i));
}

static Term in_lds(Bus *bus, Term when, Term offset) {
    fault(bus, t_and(when, t_ule(t_like(offset, LDS_BYTES), offset)), "an access beyond the LDS");
    return t_offset(offset, LDS_BASE);
}

static Term load_local(Bus *bus, Term when, Term offset, unsigned bytes) {
    return load(bus, when, in_lds(bus, when, offset), bytes);
}

static void store_local(Bus *bus, Term when, Term offset, Term value) {
    store(bus, when, in_lds(bus, when, offset), value);
}

static Term load_constant(Bus *bus, unsigned buffer, Term offset, unsigned bytes) {
    Term aligned = t_and(offset, t_like(offset, -(Bits)bytes));
    return t_load(((Simulator *)bus)->constants, t_offset(aligned, buffer_address(buffer)), bytes);
}

static void barrier(G_GNUC_UNUSED Bus *bus) {}

static void append_place(GString *text, const Image *image, uint32_t address) {
    const Symbol *symbol = image_symbol_at(image, address);
    uint32_t offset = symbol ? address - symbol->address : 0;
    if (address - LDS_BASE < LDS_BYTES)
        g_string_append_printf(text, "lds[0x%x]", address - LDS_BASE);
    else if (symbol && address - OUTPUT_BASE < EXPORT_TYPES * OUTPUT_BYTES)
        g_string_append_printf(text, "%s[%u].%c", strchr(symbol->name, '.') + 1,
                               offset / VECTOR_BYTES, "xyzw"[offset / DWORD % CHANNELS]);
    else if (symbol && address >= OUTPUT_BASE && address < KILLED_ADDRESS)
        g_string_append_printf(text, "%s[%u]", strchr(symbol->name, '.') + 1, offset / DWORD);
    else
        g_string_append_printf(text, "global[0x%x]", address);
}

static int by_number(const void *a, const void *b) {
    return (GPOINTER_TO_UINT(a) > GPOINTER_TO_UINT(b)) -
           (GPOINTER_TO_UINT(a) < GPOINTER_TO_UINT(b));
}

// One line for each dword, or for each part of one, that was written.
static char *describe_writes(const Simulator *s, bool is_killed) {
    GString *text = g_string_new(is_killed ? "killed" : "");
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(s->written), by_number);
    for (const GList *at = sorted; at;) {
        uint32_t address = GPOINTER_TO_UINT(at->data), bytes = 1;
        while (bytes < DWORD && address % (2 * bytes) == 0 &&
               g_hash_table_contains(s->written, GUINT_TO_POINTER(address + bytes)) &&
               g_hash_table_contains(s->written, GUINT_TO_POINTER(address + 2 * bytes - 1)))
            bytes *= 2;
        g_string_append(text, text->len ? "\n" : "");
        append_place(text, s->image, address);
        Term value = t_load(s->memory, t_const(t_owner(s->memory), DWORD_BITS, address), bytes);
        g_string_append_printf(text, " = 0x%0*x", 2 * (int)bytes, (unsigned)t_value(value));
        at = g_list_nth((GList *)at, bytes);
    }
    return g_string_free(g_string_append(text, text->len ? "" : "nothing is written"), false);
}

static Value *argument_values(const Kernel *kernel, Terms *terms, const Bits *const *arguments) {
    unsigned count = LLVMCountParams(kernel->function);
    Value *values = ARENA_NEW(terms_arena(terms), Value, count);
    for (unsigned i = 0; i < count; i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(kernel->function, i));
        values[i] = value_new(terms, program_shape(kernel->linked->program, type));
        for (unsigned lane = 0; lane < values[i].shape->count; lane++)
            values[i].lanes[lane] =
                lane_of(t_const(terms, values[i].shape->widths[lane], arguments[i][lane]));
    }
    return values;
}

static bool has_unknown_function(const Microcode *code) {
    g_autoptr(GPtrArray) opcodes = g_ptr_array_new();
    microcode_opcodes(code, opcodes);
    bool found = false;
    for (guint i = 0; i < opcodes->len; i++)
        found |=
            g_str_has_prefix(opcodes->pdata[i], "TEX_") || g_str_equal(opcodes->pdata[i], "CUBE");
    return found;
}

static Inputs *single_work_item(void) {
    Inputs *inputs = inputs_new(0);
    for (unsigned i = 0; i < LAUNCH_COUNT * DIMENSIONS; i++)
        inputs_set(inputs, LAUNCH_NAMES[i / DIMENSIONS][i % DIMENSIONS],
                   i / DIMENSIONS < LAUNCH_LOCAL_ID);
    return inputs;
}

Simulation r600_simulate(void *linked, LLVMValueRef function, const Bits *const *arguments,
                         double deadline) {
    Arena *arena = ((const R600Linked *)linked)->program->arena;
    const Kernel *kernel = (const Kernel *)r600_read_code(linked, arena, function);
    if (kernel->machine.problem)
        return (Simulation){.ending = kernel->machine.malformed ? ENDING_FAULT : ENDING_UNMODELLED,
                            .text = kernel->machine.problem};
    g_autoptr(Inputs) inputs = single_work_item();
    g_autoptr(Terms) terms = terms_new(inputs);
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    Term registers[CHANNELS * REGISTERS], held[HELD_COUNT];
    Term zeros = t_memory_filled(t_const(terms, 8, 0));
    Simulator s = {.bus = {load, store, load_local, store_local, load_constant, NULL, fault,
                           barrier, NULL, NULL},
                   .image = kernel->linked->object->image,
                   .memory = zeros,
                   .constants = kernel_enter(kernel, argument_values(kernel, terms, arguments),
                                             zeros, registers),
                   .written = written};
    WorkItem item = {.terms = terms, kernel->code, &s.bus, .registers = registers, held};
    work_item_start(&item);
    size_t steps = 0;
    for (unsigned at = 0; at < kernel->code->controls->len && !s.fault; steps++) {
        if (steps % CLOCK_INTERVAL == 0 &&
            (clock_seconds() > deadline || terms_count(terms) > MAX_TERMS))
            return (Simulation){.ending = ENDING_TIMEOUT,
                                "still running at the limit on time or memory",
                                .packets = steps};
        const Control *control = control_at(kernel->code, at);
        bool stays = t_is_true(work_item_run(&item, at));
        at = stays || !control->resume ? control->next : control->resume;
    }
    if (s.fault)
        return (Simulation){.ending = ENDING_FAULT, s.fault, .packets = steps};
    const char *text = arena_own(arena, describe_writes(&s, t_is_true(held[HELD_KILLED])), g_free);
    const char *doubt = has_unknown_function(kernel->code)
                            ? "a texture or CUBE, for which values are made up"
                            : item.tolerance.reason;
    const char *explained =
        doubt ? arena_printf(arena, "%s\n(this may turn on %s)", text, doubt) : text;
    return (Simulation){ENDING_RETURNED, text, explained, steps};
}
