#include "verify/prove/explain.h"

#include "verify/ir/number.h"

enum { MAX_SIMPLIFIED_LANES = 64, MAX_SHOWN_BYTES = 16 };

typedef struct Explainer {
    const Scene *scene; // on concrete inputs
    const Inputs *inputs;
    GHashTable *picks; // a constant for each choice
    Counterexample *counterexample;
    GString *report;
} Explainer;

// Makes each register operand 0 or 1 if the rule is still wrong then.
static Inputs *simplified(const Ruling *ruling, const Inputs *found) {
    Inputs *inputs = inputs_copy(found);
    unsigned budget = MAX_SIMPLIFIED_LANES;
    FOR_EACH (Leaf, leaf, ruling->scene->leaves) {
        for (unsigned i = 0; !leaf_is_number(ruling->scene, leaf) &&
                             i < type_lane_count(leaf->value->type) && budget;
             i++, budget--) {
            const char *name = leaf_input_name(ruling->scene, leaf->name, i);
            for (Bits value = 0; value <= 1; value++) {
                g_autoptr(Inputs) simpler = inputs_copy(inputs);
                inputs_set(simpler, name, value);
                if (trial_fails_on(&ruling->trial, simpler)) {
                    inputs_set(inputs, name, value);
                    break;
                }
            }
        }
    }
    return inputs;
}

static Bits number(const Explainer *e, Term term) {
    return t_evaluate(t_substitute(term, e->picks), e->inputs);
}

static const char *number_text(const Explainer *e, Term term) {
    return arena_printf(e->scene->arena, "%s", bits_hex(number(e, term), t_width(term)).text);
}

static const char *text_of(const Explainer *e, const Value *value, bool explains) {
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
    return arena_printf(e->scene->arena, "%s", text->str);
}

static void describe_operands(const Explainer *e) {
    e->counterexample->operands = text_table_new();
    FOR_EACH (Leaf, leaf, e->scene->leaves) {
        report_row(e->report, text_table_next(e->counterexample->operands, NULL) ? "" : "operands",
                   arena_printf(e->scene->arena, "%s = %s %s", leaf->name,
                                type_name(leaf->value->type).text, text_of(e, leaf->value, true)));
        text_table_set(&e->counterexample->operands, leaf->name + (leaf->name[0] == '$'),
                       text_of(e, leaf->value, false));
    }
}

// With no side, memory as it was before the rule.
static const char *bytes_text(const Explainer *e, const Touch *touch, const Side *side) {
    Scene *scene = (Scene *)e->scene;
    Side untouched = {.touches = arena_array(scene->arena, sizeof(Touch))};
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(touch->bytes, MAX_SHOWN_BYTES); i++) {
        Term address = t_like(touch->address, number(e, touch->address) + i);
        Lane byte = side_byte(scene, side ? side : &untouched, address);
        g_string_append_printf(text, "%s%02x", i ? " " : "", (unsigned)number(e, byte.bits));
    }
    return arena_printf(scene->arena, "%s", text->str);
}

static GPtrArray *describe_accesses(const Explainer *e, const Side *side, const char *who) {
    GPtrArray *accesses = NULL;
    FOR_EACH (Touch, touch, side->touches) {
        if (!number(e, touch->when))
            continue;
        const char *address = number_text(e, touch->address);
        const char *bytes = bytes_text(e, touch, touch->stored ? side : NULL);
        const char *verb = touch->stored ? "writes" : "reads";
        report_row(e->report, accesses ? "" : who,
                   arena_printf(e->scene->arena, "%s %s at %s", verb, bytes, address));
        RuleAccess *access = list_add(&accesses, struct_new(&RULE_ACCESS_TYPE));
        text_set(&access->address, address);
        text_set(touch->stored ? &access->writes : &access->reads, bytes);
    }
    return accesses;
}

static void describe_result(const Explainer *e, const Value *value, const char *label,
                            const char **member) {
    if (!value)
        return;
    text_set(member, text_of(e, value, false));
    report_row(e->report, label, text_of(e, value, true));
}

// A fault that no pick escapes says most.
static const Fault *clearest_fault(const Explainer *e) {
    const Fault *clearest = NULL;
    FOR_EACH (Fault, fault, e->scene->faults) {
        if (t_is_true(fault->when))
            return fault;
        if (!clearest && number(e, fault->when))
            clearest = fault;
    }
    g_assert(clearest);
    return clearest;
}

void explain_refutation(const Ruling *ruling, const Inputs *found, Result *result,
                        GString *report) {
    g_autoptr(Inputs) inputs = simplified(ruling, found);
    g_autoptr(Terms) terms = terms_new(inputs);
    const Scene *scene = trial_stage(terms, &ruling->trial, true);
    Explainer e = {scene, inputs, arena_table(scene->arena, NULL, NULL),
                   struct_new(&COUNTEREXAMPLE_TYPE), report};
    FOR_EACH (Guess, guess, scene->source.chooser.open) {
        g_hash_table_insert(e.picks, (void *)guess->choice,
                            (void *)t_like(guess->choice, number(&e, guess->value)));
    }
    describe_operands(&e);
    e.counterexample->source = describe_accesses(&e, &scene->source, "source");
    e.counterexample->code = describe_accesses(&e, &scene->machine, "code");
    describe_result(&e, scene->source.value, "expected", &e.counterexample->expected);
    describe_result(&e, scene->machine.value, "actual", &e.counterexample->actual);

    const Fault *fault = clearest_fault(&e);
    bool is_of_values = g_str_equal(fault->clause, "value") && scene->machine.value;
    if (is_of_values && scene->source.chooser.choices)
        report_row(report, "", "no other value that the source allows explains it either");
    if (fault->culprit)
        text_format(&result->reason, "%s %s", fault->text, number_text(&e, fault->culprit));
    else if (is_of_values)
        text_format(&result->reason, "%s: expected %s, got %s", fault->text,
                    e.counterexample->expected, e.counterexample->actual);
    else
        text_set(&result->reason, fault->text);
    text_set(&result->signature, fault->clause);
    struct_replace(&result->counterexample, e.counterexample);
}
