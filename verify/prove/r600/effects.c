// What a node and an instruction can both do.
#include "verify/prove/r600/r600.h"

Term r600_compute(Scene *scene, const Side *side, const AluOp *op, const Term *in, unsigned count,
                  unsigned channel) {
    g_autoptr(GArray) picks = g_array_new(false, false, sizeof(LeewayPick));
    g_autoptr(GPtrArray) met = g_ptr_array_new();
    Leeway leeway = {.mode = scene->unread_favours_rule ? LEEWAY_CHOICE : LEEWAY_INPUT,
                     picks,
                     .floats = side == &scene->source ? scene->floats : met};
    Operands x = {.op = op, &leeway, .channel = channel};
    memcpy(x.in, in, count * sizeof(Term));
    Term result = op->meaning(&x);
    FOR_EACH (LeewayPick, pick, picks)
        g_array_append_val(scene->unread, ((Unread){.variable = pick->value, pick->reason}));
    for (guint i = 0; i < met->len; i++)
        scene_doubt(scene, is_other_denormal(met->pdata[i], scene->floats), DENORMAL_DOUBT);
    if (leeway.has_floats)
        scene_assume(scene, "no float operation of the source takes or gives a denormal");
    return result;
}

const Value *r600_sample(Scene *scene, const char *instruction, const Value *coordinates,
                         const Value *const *settings) {
    enum { SETTING_BITS = 8, PACKED = MAX_WIDTH / SETTING_BITS };
    Term operands[3] = {value_bits(coordinates)};
    for (unsigned i = 0; i < SAMPLE_SETTINGS; i++) {
        Term *packed = &operands[1 + i / PACKED],
             field = t_zext(value_bits(settings[i]), SETTING_BITS);
        *packed = *packed ? t_concat(field, *packed) : field;
    }
    return value_scalar(
        t_apply(scene->terms, instruction, NULL, MAX_WIDTH, operands, G_N_ELEMENTS(operands)),
        FORM_REGISTER);
}

void r600_export(Scene *scene, Side *side, const Value *const *operands) {
    Term terms[3 + CHANNELS];
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        terms[i] = value_bits(operands[i]);
    scene_event(scene, side,
                (Event){"export", true, t_bool(scene->terms, true), terms, G_N_ELEMENTS(terms)});
}

void r600_store_masked(Scene *scene, Side *side, const Value *data, Term index) {
    Touch touch = r600_touch(t_mul(index, t_like(index, DWORD)), DWORD);
    Term mask = lanes_slice(data->lanes, (CHANNELS - 1) * DWORD_BITS, DWORD_BITS).bits;
    Term kept = t_and(side_load(scene, side, touch), t_not(mask));
    r600_store(side, touch, t_or(kept, lanes_slice(data->lanes, 0, DWORD_BITS).bits));
}
