// Finds where the backend put the variables in the LDS. The object does not say, so each way of
// packing them from address 0 is tested against the IR. A proof holds whichever is taken.
#include "support/clock.h"
#include "verify/r600/kernel.h"

enum { MAX_PERMUTED = 5, TESTS = 6, TEST_STEPS = 2000, MAX_RAISED_ALIGNMENT = 16 };
static const double TEST_SECONDS = 1;

typedef struct Search {
    Kernel *kernel;
    const Function *function;
    const Layout *layout;
    const Placement *placement;
    GPtrArray *variables; // of Object
    GPtrArray *packings;  // each is their offsets, and then the end
    uint32_t room;
} Search;

// A backend may align a variable to its size, to access it in wider pieces.
static uint32_t raised_alignment(const Object *variable) {
    uint32_t alignment = variable->alignment;
    while (alignment < variable->size && alignment < MAX_RAISED_ALIGNMENT)
        alignment *= 2;
    return alignment;
}

static void add_packing(Search *s, const unsigned *order, bool raises) {
    unsigned count = s->variables->len;
    uint32_t *offsets = g_new0(uint32_t, count + 1);
    uint64_t end = 0;
    for (unsigned i = 0; i < count; i++) {
        const Object *variable = s->variables->pdata[order[i]];
        uint64_t alignment = raises ? raised_alignment(variable) : variable->alignment;
        offsets[order[i]] = end = (end + alignment - 1) & -alignment;
        end += variable->size;
    }
    offsets[count] = end;
    bool is_new = end <= s->room;
    for (guint i = 0; is_new && i < s->packings->len; i++)
        is_new = memcmp(offsets, s->packings->pdata[i], count * sizeof *offsets) != 0;
    if (is_new)
        g_ptr_array_add(s->packings, offsets);
    else
        g_free(offsets);
}

static void add_orders(Search *s, unsigned *order, unsigned fixed) {
    unsigned count = s->variables->len;
    if (fixed == count || count > MAX_PERMUTED) {
        add_packing(s, order, true);
        add_packing(s, order, false);
        return;
    }
    for (unsigned i = fixed; i < count; i++) {
        unsigned first = order[fixed], other = order[i];
        order[fixed] = other, order[i] = first;
        add_orders(s, order, fixed + 1);
        order[fixed] = first, order[i] = other;
    }
}

// What such a pointer reaches follows the declared LDS, so a backend then leaves its size alone.
static bool takes_lds_pointer(const Function *function) {
    bool found = false;
    for (LLVMValueRef p = LLVMGetFirstParam(function->value); p; p = LLVMGetNextParam(p))
        found |= points_to(function, p, SPACE_LOCAL);
    return found;
}

static void adopt(const Search *s, const uint32_t *offsets) {
    for (guint i = 0; i < s->variables->len; i++) {
        Object *variable = s->variables->pdata[i];
        Symbol *symbol = (Symbol *)image_symbol(s->layout->image, symbol_name(variable->value));
        symbol->address = variable->address = LDS_BASE + offsets[i];
        symbol->size = variable->size;
    }
    Kernel *kernel = s->kernel;
    kernel->variables_end = offsets[s->variables->len];
    kernel->has_scratch =
        s->function->locals->len && !takes_lds_pointer(s->function) &&
        kernel->code->resources.lds_bytes >= kernel->variables_end + MAX_RAISED_ALIGNMENT;
}

// How many of the tests go wrong, up to `limit`.
static unsigned count_failures(const Search *s, unsigned limit) {
    unsigned failures = 0;
    for (unsigned seed = 1; seed <= TESTS && failures < limit; seed++) {
        g_autoptr(Inputs) inputs = inputs_new(3 * seed);
        g_autoptr(Terms) terms = terms_new(inputs);
        Limits limits = {UINT_MAX - 1, TEST_STEPS, clock_seconds() + TEST_SECONDS, NULL};
        const Behaviour *source = ir_run(&(Setting){.terms = terms,
                                                    .function = s->function,
                                                    .layout = s->layout,
                                                    .placement = s->placement,
                                                    .limits = limits,
                                                    .refuting = true});
        if (source->undefined->len || source->cuts->len || source->gaps->len)
            continue;
        const Trace *trace = r600_explore(&s->kernel->machine, source, limits, false);
        failures += trace->violations->len;
    }
    return failures;
}

// The likeliest order comes first: the most aligned, then the largest, then by name.
static int by_alignment(const void *a, const void *b) {
    const Object *x = *(const Object *const *)a, *y = *(const Object *const *)b;
    if (raised_alignment(x) != raised_alignment(y))
        return raised_alignment(x) > raised_alignment(y) ? -1 : 1;
    if (x->size != y->size)
        return x->size > y->size ? -1 : 1;
    return strcmp(value_name(x->value), value_name(y->value));
}

static void choose_packing(Search *s) {
    const uint32_t *best = s->packings->pdata[0];
    unsigned least = UINT_MAX, passing = 0;
    for (guint i = 0; s->packings->len > 1 && i < s->packings->len && passing < 2; i++) {
        adopt(s, s->packings->pdata[i]);
        unsigned failures = count_failures(s, MAX(least, 1));
        passing += !failures;
        best = failures < least ? s->packings->pdata[i] : best;
        least = MIN(least, failures);
    }
    adopt(s, best);
    if (passing > 1 || s->variables->len > MAX_PERMUTED)
        s->kernel->placement_doubt = "the result may depend on where a variable lies in the LDS";
}

static void place_variables(Search *s) {
    GHashTableIter at;
    g_hash_table_iter_init(&at, s->layout->image->symbols);
    // Those of the function before.
    for (void *value = NULL; g_hash_table_iter_next(&at, NULL, &value);)
        if (((Symbol *)value)->address - LDS_BASE < LDS_BYTES)
            *(Symbol *)value = (Symbol){.name = ((Symbol *)value)->name, LDS_BASE + LDS_BYTES};
    for (guint i = 0; i < s->function->globals->len; i++)
        if (((const Object *)s->function->globals->pdata[i])->base == LDS_BASE)
            g_ptr_array_add(s->variables, s->function->globals->pdata[i]);
    g_ptr_array_sort(s->variables, by_alignment);
    unsigned *order = ARENA_NEW(s->function->arena, unsigned, s->variables->len + 1);
    for (unsigned i = 0; i < s->variables->len; i++)
        order[i] = i;
    add_orders(s, order, 0);
    if (s->packings->len) {
        choose_packing(s);
        return;
    }
    // A variable that only dead code names need not have a place.
    s->room = LDS_BYTES;
    add_packing(s, order, false);
    if (s->packings->len)
        adopt(s, s->packings->pdata[0]);
    if (s->variables->len > 1)
        s->kernel->placement_doubt = "the LDS that the object declares cannot hold every variable";
}

void r600_lay_out(const MachineCode *machine, const Function *function, uint32_t stack_pointer,
                  Layout *layout, Placement *placement) {
    Kernel *kernel = (Kernel *)machine;
    *layout = layout_fixed(function->program->image, stack_pointer);
    layout->own = kernel;
    layout->stack_top = layout->stack_floor + STACK_BYTES;
    layout->reserved_start = RESERVED_START;
    layout->reserved_bytes = RESERVED_BYTES;
    if (kernel->is_placed)
        return;
    kernel->is_placed = true;
    g_autoptr(GPtrArray) variables = g_ptr_array_new(),
                         packings = g_ptr_array_new_with_free_func(g_free);
    place_variables(&(Search){kernel, function, layout, placement, variables, packings,
                              MIN(kernel->code->resources.lds_bytes, LDS_BYTES)});
}
