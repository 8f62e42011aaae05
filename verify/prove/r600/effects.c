// What a node and an instruction can both do.
#include "verify/prove/r600/r600.h"

Term r600_compute(RuleRun *rule_run, const Side *side, const AluOp *op, const Term *in,
                  unsigned count, unsigned channel) {
    g_autoptr(GArray) picks = g_array_new(false, false, sizeof(TolerancePick));
    g_autoptr(GPtrArray) met = g_ptr_array_new();
    Tolerance tolerance = {.mode =
                               rule_run->unread_favours_rule ? TOLERANCE_CHOICE : TOLERANCE_INPUT,
                           picks,
                           .floats = side == &rule_run->source ? rule_run->floats : met};
    Operands x = {.op = op, &tolerance, .channel = channel};
    memcpy(x.in, in, count * sizeof(Term));
    Term result = op->meaning(&x);
    FOR_EACH (TolerancePick, pick, picks)
        g_array_append_val(rule_run->unread, ((Unread){.variable = pick->value, pick->reason}));
    for (guint i = 0; i < met->len; i++)
        rule_run_doubt(rule_run, is_other_denormal(met->pdata[i], rule_run->floats),
                       DENORMAL_DOUBT);
    if (tolerance.has_floats)
        rule_run_assume(rule_run, "no float operation of the source takes or gives a denormal");
    return result;
}

const NodeValue *r600_sample(RuleRun *rule_run, const char *instruction,
                             const NodeValue *coordinates, const NodeValue *const *settings) {
    enum { SETTING_BITS = 8, PACKED = MAX_WIDTH / SETTING_BITS };
    Term operands[3] = {value_bits(coordinates)};
    for (unsigned i = 0; i < SAMPLE_SETTINGS; i++) {
        Term *packed = &operands[1 + i / PACKED],
             field = t_zext(value_bits(settings[i]), SETTING_BITS);
        *packed = *packed ? t_concat(field, *packed) : field;
    }
    return value_scalar(
        t_apply(rule_run->terms, instruction, NULL, MAX_WIDTH, operands, G_N_ELEMENTS(operands)),
        FORM_REGISTER);
}

void r600_export(RuleRun *rule_run, Side *side, const NodeValue *const *operands) {
    Term terms[3 + CHANNELS];
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        terms[i] = value_bits(operands[i]);
    rule_run_event(
        rule_run, side,
        (SideEffect){"export", true, t_bool(rule_run->terms, true), terms, G_N_ELEMENTS(terms)});
}

void r600_store_masked(RuleRun *rule_run, Side *side, const NodeValue *data, Term index) {
    MemoryAccess memory_access = r600_touch(t_mul(index, t_like(index, DWORD)), DWORD);
    Term mask = lanes_slice(data->lanes, (CHANNELS - 1) * DWORD_BITS, DWORD_BITS).bits;
    Term kept = t_and(side_load(rule_run, side, memory_access), t_not(mask));
    r600_store(side, memory_access, t_or(kept, lanes_slice(data->lanes, 0, DWORD_BITS).bits));
}
