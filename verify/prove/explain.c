#include "verify/prove/explain.h"

#include "verify/ir/number.h"
#include "verify/validate/lanes.h"

enum { MAX_SIMPLIFICATIONS = 96, MAX_SHOWN_BYTES = 16 };

typedef struct Explainer {
    const RuleRun *rule_run; // on concrete inputs
    const Inputs *inputs;
    GHashTable *picks; // a constant for each choice
    Counterexample *counterexample;
    GString *report;
    const RuleViolation *fault;
} Explainer;

// Gives those lanes of a leaf that value, if the rule is still wrong then.
static bool try_lanes(const Decision *decision, Inputs **inputs, const Leaf *leaf, unsigned first,
                      unsigned count, Bits value) {
    g_autoptr(Inputs) simpler = inputs_copy(*inputs);
    for (unsigned i = first; i < first + count; i++)
        inputs_set(simpler, leaf_input_name(decision->rule_run, leaf->name, i), value);
    if (!rule_query_fails_on(&decision->query, simpler))
        return false;
    inputs_free(*inputs);
    *inputs = g_steal_pointer(&simpler);
    return true;
}

// Most lanes of a long vector do not matter, so they are cleared by halves, the high one first.
static void simplify_lanes(const Decision *decision, Inputs **inputs, const Leaf *leaf,
                           unsigned first, unsigned count, unsigned *budget) {
    if (!*budget)
        return;
    --*budget;
    if (try_lanes(decision, inputs, leaf, first, count, 0))
        return;
    if (count == 1) {
        try_lanes(decision, inputs, leaf, first, count, 1);
        return;
    }
    simplify_lanes(decision, inputs, leaf, first + count / 2, count - count / 2, budget);
    simplify_lanes(decision, inputs, leaf, first, count / 2, budget);
}

// Makes each lane of a register operand 0 or 1 if the rule is still wrong then.
static Inputs *simplified(const Decision *decision, const Inputs *found) {
    Inputs *inputs = inputs_copy(found);
    unsigned budget = decision->keeps_inputs ? 0 : MAX_SIMPLIFICATIONS;
    FOR_EACH (Leaf, leaf, decision->rule_run->leaves) {
        if (!leaf_is_number(decision->rule_run, leaf))
            simplify_lanes(decision, &inputs, leaf, 0, type_lane_count(leaf->value->type), &budget);
    }
    return inputs;
}

static Bits number(const Explainer *e, Term term) {
    term = t_substitute(term, e->picks);
    // With its choices at zero an inexact result is the likely one, so rounding alone shows no
    // lane.
    return t_evaluate(e->rule_run->inexact ? solver_guessed(&(Query){0}, term) : term, e->inputs);
}

static const char *number_text(const Explainer *e, Term term) {
    return arena_printf(e->rule_run->arena, "%s", bits_hex(number(e, term), t_width(term)).text);
}

static const char *text_of(const Explainer *e, const NodeValue *value, bool explains) {
    g_autoptr(GString) text = g_string_new(value->type.lanes ? "<" : "");
    for (unsigned i = 0; i < type_lane_count(value->type); i++) {
        Lane lane = value->lanes[i];
        g_string_append(text, i ? ", " : "");
        g_string_append(text, number(e, lane.poison) ? "poison" : number_text(e, lane.bits));
    }
    Lane only = value->lanes[0];
    if (value->type.lanes)
        g_string_append_c(text, '>');
    else if (explains && !number(e, only.poison) && value->type.kind != TYPE_BRAIN_FLOAT)
        number_explain(text, t_like(only.bits, number(e, only.bits)), type_is_float(value->type));
    if (value->second)
        g_string_append_printf(text, " and %s", text_of(e, value->second, explains));
    return arena_printf(e->rule_run->arena, "%s", text->str);
}

// On constants, and shaped as `validate` describes vectors.
static Value as_vector(const Explainer *e, const NodeValue *value) {
    Arena *arena = e->rule_run->arena;
    Type type = value->type;
    Field field = {.count = type.lanes,
                   .width = type.bits,
                   .is_vector = true,
                   .is_float = type.kind == TYPE_FLOAT};
    Shape shape = {.count = type.lanes,
                   .widths = ARENA_NEW(arena, unsigned, type.lanes),
                   .field_count = 1,
                   .fields = arena_copy(arena, &field, sizeof field)};
    Value vector = {arena_copy(arena, &shape, sizeof shape), ARENA_NEW(arena, Lane, type.lanes)};
    for (unsigned i = 0; i < type.lanes; i++) {
        Lane lane = value->lanes[i];
        shape.widths[i] = type.bits;
        vector.lanes[i] = lane_poisoned(t_like(lane.bits, number(e, lane.bits)),
                                        t_like(lane.poison, number(e, lane.poison)));
    }
    return vector;
}

static bool is_long(const NodeValue *value) {
    return value && value->type.lanes > MAX_SHORT_LANES;
}

static const char *brief_text(const Explainer *e, const NodeValue *value) {
    const char *sparse =
        is_long(value) ? lanes_sparse_text(e->rule_run->arena, as_vector(e, value)) : NULL;
    return sparse ? sparse : text_of(e, value, true);
}

// Adds rows for the lanes that differ, and gives the end of the reason; or NULL if none does. A
// mask is shown with all the bits that its register has for a lane.
static const char *describe_lanes(const Explainer *e, const NodeValue *expected,
                                  const NodeValue *actual, const NodeValue *image) {
    if (!is_long(expected) || !actual)
        return NULL;
    Value wanted = as_vector(e, expected);
    if (expected->type.bits == 1 && image && image->lanes) {
        Type shares = {TYPE_INTEGER, type_size(image->type) / expected->type.lanes,
                       expected->type.lanes, false};
        actual = value_recast(image, shares);
        NodeValue *filled = value_blank(e->rule_run->terms, shares);
        for (unsigned i = 0; i < shares.lanes; i++)
            filled->lanes[i] =
                lane_poisoned(t_sext(wanted.lanes[i].bits, shares.bits), wanted.lanes[i].poison);
        wanted = as_vector(e, filled);
    }
    const Lane *got = as_vector(e, actual).lanes;
    Term *bits = ARENA_NEW(e->rule_run->arena, Term, expected->type.lanes);
    for (unsigned i = 0; i < expected->type.lanes; i++)
        bits[i] = got[i].bits;
    return lanes_describe(
        e->rule_run->arena,
        &(Violation){.shape = wanted.shape, .expected = wanted.lanes, .actual = bits}, e->report);
}

static void describe_operands(const Explainer *e) {
    e->counterexample->operands = text_table_new();
    FOR_EACH (Leaf, leaf, e->rule_run->leaves) {
        report_row(e->report, text_table_next(e->counterexample->operands, NULL) ? "" : "operands",
                   arena_printf(e->rule_run->arena, "%s = %s %s", leaf->name,
                                type_name(leaf->value->type).text, brief_text(e, leaf->value)));
        text_table_set(&e->counterexample->operands, leaf->name + (leaf->name[0] == '$'),
                       text_of(e, leaf->value, false));
    }
}

// With no side, memory as it was before the rule.
static const char *bytes_text(const Explainer *e, const MemoryAccess *memory_access,
                              const Side *side) {
    RuleRun *rule_run = (RuleRun *)e->rule_run;
    Side untouched = {.memory_accesses = arena_array(rule_run->arena, sizeof(MemoryAccess))};
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < memory_access->bytes; i++) {
        Term address = t_like(memory_access->address, number(e, memory_access->address) + i);
        Lane byte = side_byte(rule_run, side ? side : &untouched, address);
        g_string_append_printf(text, "%s%02x", i ? " " : "", (unsigned)number(e, byte.bits));
    }
    return arena_printf(rule_run->arena, "%s", text->str);
}

// Of a long access, only the bytes around the one that the fault names.
static const char *access_text(const Explainer *e, const MemoryAccess *memory_access,
                               const char *bytes) {
    const char *address = number_text(e, memory_access->address);
    if (memory_access->bytes <= MAX_SHOWN_BYTES)
        return arena_printf(e->rule_run->arena, "%s at %s", bytes, address);
    Bits distance =
        e->fault->culprit ? number(e, e->fault->culprit) - number(e, memory_access->address) : 0;
    unsigned first = distance < memory_access->bytes ? distance - distance % MAX_SHOWN_BYTES : 0;
    return arena_printf(e->rule_run->arena, "%u bytes at %s; from byte %u, %.*s",
                        memory_access->bytes, address, first, 3 * MAX_SHOWN_BYTES - 1,
                        bytes + 3 * (size_t)first);
}

static GPtrArray *describe_accesses(const Explainer *e, const Side *side, const char *who) {
    GPtrArray *accesses = NULL;
    FOR_EACH (MemoryAccess, memory_access, side->memory_accesses) {
        if (!number(e, memory_access->when))
            continue;
        const char *address = number_text(e, memory_access->address);
        const char *bytes = bytes_text(e, memory_access, memory_access->stored ? side : NULL);
        const char *verb = memory_access->stored ? "writes" : "reads";
        report_row(
            e->report, accesses ? "" : who,
            arena_printf(e->rule_run->arena, "%s %s", verb, access_text(e, memory_access, bytes)));
        RuleAccess *access = list_add(&accesses, struct_new(&RULE_ACCESS_TYPE));
        text_set(&access->address, address);
        text_set(memory_access->stored ? &access->writes : &access->reads, bytes);
    }
    return accesses;
}

static void describe_result(const Explainer *e, const NodeValue *value, const char *label,
                            const char **member) {
    if (!value)
        return;
    text_set(member, text_of(e, value, false));
    if (!is_long(value))
        report_row(e->report, label, text_of(e, value, true));
}

// A fault that no pick escapes says most.
static const RuleViolation *clearest_fault(const Explainer *e) {
    const RuleViolation *clearest = NULL;
    FOR_EACH (RuleViolation, fault, e->rule_run->violations) {
        if (t_is_true(fault->when))
            return fault;
        if (!clearest && number(e, fault->when))
            clearest = fault;
    }
    g_assert(clearest);
    return clearest;
}

void explain_refutation(const Decision *decision, const Inputs *found, Result *result,
                        GString *report) {
    g_autoptr(Inputs) inputs = simplified(decision, found);
    g_autoptr(Terms) terms = terms_new(inputs);
    const RuleRun *rule_run = rule_query_run(terms, &decision->query, true);
    Explainer e = {rule_run,
                   inputs,
                   arena_table(rule_run->arena, NULL, NULL),
                   struct_new(&COUNTEREXAMPLE_TYPE),
                   report,
                   NULL};
    FOR_EACH (Guess, guess, rule_run->source.chooser.open) {
        g_hash_table_insert(e.picks, (void *)guess->choice,
                            (void *)t_like(guess->choice, number(&e, guess->value)));
    }
    const RuleViolation *fault = e.fault = clearest_fault(&e);
    describe_operands(&e);
    e.counterexample->source = describe_accesses(&e, &rule_run->source, "source");
    e.counterexample->code = describe_accesses(&e, &rule_run->machine, "code");
    describe_result(&e, rule_run->source.value, "expected", &e.counterexample->expected);
    describe_result(&e, rule_run->machine.value, "actual", &e.counterexample->actual);

    const NodeValue *expected = rule_run->source.value, *actual = rule_run->machine.value;
    const char *lanes = describe_lanes(&e, expected, actual, rule_run->machine.image);
    if (!lanes && is_long(expected) && actual)
        lanes = describe_lanes(&e, expected->second, actual->second, NULL);

    bool is_of_values = g_str_equal(fault->clause, "value") && rule_run->machine.value;
    if (is_of_values && rule_run->source.chooser.choices)
        report_row(report, "", "no other value that the source allows explains it either");
    if (fault->culprit)
        text_format(&result->reason, "%s %s", fault->text, number_text(&e, fault->culprit));
    else if (is_of_values && is_long(expected))
        text_format(&result->reason, "%s%s", fault->text, lanes ? lanes : "");
    else if (is_of_values)
        text_format(&result->reason, "%s: expected %s, got %s", fault->text,
                    e.counterexample->expected, e.counterexample->actual);
    else
        text_set(&result->reason, fault->text);
    text_set(&result->signature, fault->clause);
    struct_replace(&result->counterexample, e.counterexample);
}
