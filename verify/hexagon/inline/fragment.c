#include "verify/hexagon/inline/fragment.h"

#define SOURCE(index) ((uint64_t)1 << (index))

// A run on variables, which shows what depends on what.
typedef struct Analysis {
    HexBus bus;
    GPtrArray *sources, *unknowns; // of Term
    GArray *accesses;
    bool is_known;
} Analysis;

static Term new_variable(Analysis *analysis, GPtrArray *list, unsigned width) {
    g_autofree char *name = g_strdup_printf("%u", analysis->sources->len + analysis->unknowns->len);
    Term variable = t_var(analysis->bus.terms, name, width, HINT_NOISE);
    g_ptr_array_add(list, (void *)variable);
    return variable;
}

static Dependence dependence_of(Analysis *analysis, Term value) {
    Dependence found = {0};
    for (guint i = 0; i < MIN(analysis->sources->len, MAX_FRAGMENT_SOURCES); i++) {
        Term source = analysis->sources->pdata[i];
        if (!t_mentions(value, source))
            continue;
        found.sources |= SOURCE(i);
        if (t_width(value) == t_width(source) && !t_mentions(t_sub(value, source), source))
            found.bases |= SOURCE(i);
    }
    for (guint i = 0; i < analysis->unknowns->len; i++)
        analysis->is_known &= !t_mentions(value, analysis->unknowns->pdata[i]);
    return found;
}

static void analyse_access(Analysis *analysis, Term when, Term address, Term stored) {
    FragmentAccess access = {dependence_of(analysis, address), .writes = stored};
    access.address.sources |= dependence_of(analysis, when).sources;
    if (stored)
        access.value = dependence_of(analysis, stored);
    g_array_append_val(analysis->accesses, access);
}

static Term analyse_load(HexBus *bus, Term when, Term address, unsigned bytes) {
    Analysis *analysis = (Analysis *)bus;
    analyse_access(analysis, when, address, NULL);
    return new_variable(analysis, analysis->sources, 8 * bytes);
}

static void analyse_store(HexBus *bus, Term when, Term address, Term value) {
    analyse_access((Analysis *)bus, when, address, value);
}

static void analyse_fault(HexBus *bus, Term when, G_GNUC_UNUSED const char *reason) {
    dependence_of((Analysis *)bus, when);
}

static Term analyse_unknown(HexBus *bus, G_GNUC_UNUSED const char *what, unsigned width) {
    return new_variable((Analysis *)bus, ((Analysis *)bus)->unknowns, width);
}

static void analyse_assumption(G_GNUC_UNUSED HexBus *bus, G_GNUC_UNUSED const char *assumption) {}

bool fragment_analyse(Fragment *fragment, Arena *arena) {
    g_autoptr(Terms) terms = terms_new(NULL);
    Analysis analysis = {.bus = {.terms = terms,
                                 .load = analyse_load,
                                 .store = analyse_store,
                                 .fault = analyse_fault,
                                 .unknown = analyse_unknown,
                                 .assume = analyse_assumption},
                         .sources = arena_pointers(terms_arena(terms)),
                         .unknowns = arena_pointers(terms_arena(terms)),
                         .accesses = arena_array(arena, sizeof(FragmentAccess)),
                         .is_known = true};
    Term inputs[MAX_FRAGMENT_SOURCES];
    Term *outputs = ARENA_NEW(terms_arena(terms), Term, fragment->output_count);
    for (unsigned i = 0; i < fragment->input_count; i++)
        inputs[i] = new_variable(&analysis, analysis.sources, fragment->inputs[i].width);
    fragment->execute(fragment, inputs, outputs, &analysis.bus);
    fragment->accesses = analysis.accesses;
    fragment->outputs = ARENA_NEW(arena, Dependence, fragment->output_count);
    for (unsigned i = 0; i < fragment->output_count; i++)
        fragment->outputs[i] = dependence_of(&analysis, outputs[i]);
    return analysis.is_known && analysis.sources->len <= MAX_FRAGMENT_SOURCES;
}

typedef struct FragmentRun {
    HexBus bus;
    const Fragment *fragment;
    Run *run;
    const Node *node;
    unsigned source_count, access_count;
    Lane sources[MAX_FRAGMENT_SOURCES];
} FragmentRun;

static Lane lane_from(FragmentRun *own, Dependence dependence, Term bits) {
    Lane lane = lane_of(bits);
    Term is_plain = t_bool(own->bus.terms, true);
    uint64_t addresses = 0;
    for (unsigned i = 0; i < own->source_count; i++) {
        if (!(dependence.sources & SOURCE(i)))
            continue;
        lane.poison = t_or(lane.poison, own->sources[i].poison);
        is_plain = t_and(is_plain, t_is_zero(own->sources[i].origin));
        addresses |= t_is(own->sources[i].origin, 0) ? 0 : SOURCE(i);
    }
    lane.origin = t_ite(is_plain, lane.origin, t_like(bits, ORIGIN_ANY));
    for (unsigned i = 0; i < own->source_count; i++) {
        if (addresses == SOURCE(i) && (dependence.bases & addresses))
            lane.origin = own->sources[i].origin;
        else if (addresses & SOURCE(i))
            note_address_use(own->run, own->sources[i].origin);
    }
    return lane_mixed(own->run, lane);
}

// The one pointer among the inputs that the address is made from, or else the call.
static LLVMValueRef pointer_behind(const FragmentRun *own, Dependence address) {
    LLVMValueRef found = NULL;
    for (unsigned i = 0; i < own->source_count; i++) {
        if (!(address.sources & SOURCE(i)))
            continue;
        LLVMValueRef value = i < own->fragment->input_count ? own->fragment->inputs[i].value : NULL;
        bool is_pointer = value && LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
        if (!value || (is_pointer && found))
            return own->node->value;
        found = is_pointer ? value : found;
    }
    return found ? found : own->node->value;
}

static const FragmentAccess *next_access(FragmentRun *own, Term when, Term address, unsigned bytes,
                                         Site *site) {
    g_assert(own->access_count < own->fragment->accesses->len);
    const FragmentAccess *access =
        &g_array_index(own->fragment->accesses, FragmentAccess, own->access_count++);
    *site = (Site){.instruction = own->node->value,
                   .derived_from = pointer_behind(own, access->address),
                   .pointer = lane_from(own, access->address, address),
                   .when = when,
                   .alignment = bytes};
    return access;
}

static const Shape *integer_shape(const Run *run, unsigned width) {
    return program_shape(run->program,
                         LLVMIntTypeInContext(LLVMGetModuleContext(run->program->module), width));
}

static Term load(HexBus *bus, Term when, Term address, unsigned bytes) {
    FragmentRun *own = (FragmentRun *)bus;
    Site site;
    next_access(own, when, address, bytes, &site);
    Lane lane = memory_read_at(own->run, &site, integer_shape(own->run, 8 * bytes)).lanes[0];
    lane.poison = t_and(when, lane.poison);
    own->sources[own->source_count++] = lane;
    return lane.bits;
}

static void store(HexBus *bus, Term when, Term address, Term value) {
    FragmentRun *own = (FragmentRun *)bus;
    Site site;
    const FragmentAccess *access = next_access(own, when, address, t_width(value) / 8, &site);
    Lane lane = lane_from(own, access->value, value);
    memory_write_at(own->run, &site, (Value){integer_shape(own->run, t_width(value)), &lane});
}

static void fault(HexBus *bus, Term when, const char *reason) {
    undefined_if(((FragmentRun *)bus)->run, when, reason);
}

// The analysis has shown that nothing depends on it.
static Term unknown(HexBus *bus, G_GNUC_UNUSED const char *what, unsigned width) {
    return t_const(bus->terms, width, 0);
}

static void note_assumption(HexBus *bus, const char *assumption) {
    assume(((FragmentRun *)bus)->run, assumption);
}

void fragment_run(const Fragment *fragment, Run *run, const Node *node, const Lane *inputs,
                  Lane *outputs) {
    FragmentRun own = {.bus = {.terms = run->terms,
                               .load = load,
                               .store = store,
                               .fault = fault,
                               .unknown = unknown,
                               .assume = note_assumption},
                       .fragment = fragment,
                       .run = run,
                       .node = node,
                       .source_count = fragment->input_count};
    Term in[MAX_FRAGMENT_SOURCES], *out = ARENA_NEW(run->arena, Term, fragment->output_count);
    for (unsigned i = 0; i < fragment->input_count; i++) {
        own.sources[i] = inputs[i];
        in[i] = inputs[i].bits;
    }
    fragment->execute(fragment, in, out, &own.bus);
    for (unsigned i = 0; i < fragment->output_count; i++)
        outputs[i] = lane_from(&own, fragment->outputs[i], out[i]);
}
