#include "verify/result/result.h"

static const struct {
    const char *name;
    int exit_status;
} VERDICTS[VERDICT_COUNT] = {
    [VERDICT_PROVED] = {"proved", 0},
    [VERDICT_REFUTED] = {"refuted", EXIT_FAULT},
    [VERDICT_CRASHED] = {"crashed", EXIT_FAULT},
    [VERDICT_BOUNDED] = {"bounded", EXIT_UNDECIDED},
    [VERDICT_VACUOUS] = {"vacuous", EXIT_UNDECIDED},
    [VERDICT_UNKNOWN] = {"unknown", EXIT_UNDECIDED},
    [VERDICT_UNSUPPORTED] = {"unsupported", EXIT_UNDECIDED},
};

const char *verdict_name(Verdict verdict) {
    return VERDICTS[verdict].name;
}

int verdict_exit_status(Verdict verdict) {
    return VERDICTS[verdict].exit_status;
}

json_t *json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *result_new(const char *name, const char *location, Verdict verdict) {
    return json_pack("{so so ss}", "name", json_text(name), "location", json_text(location),
                     "verdict", verdict_name(verdict));
}

Verdict result_verdict(const json_t *result) {
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (g_strcmp0(result_text(result, "verdict"), verdict_name(verdict)) == 0)
            return verdict;
    return VERDICT_UNKNOWN;
}

const char *result_text(const json_t *result, const char *key) {
    return json_string_value(json_object_get(result, key));
}

void result_set(json_t *result, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object_set_new(result, key, json_text(text));
}

void result_assume(json_t *result, const char *assumption) {
    if (!json_object_get(result, "assumptions"))
        json_object_set_new(result, "assumptions", json_array());
    json_t *assumptions = json_object_get(result, "assumptions");
    for (size_t i = 0; i < json_array_size(assumptions); i++)
        if (g_str_equal(json_string_value(json_array_get(assumptions, i)), assumption))
            return;
    json_array_append_new(assumptions, json_text(assumption));
}

void report_row(GString *report, const char *label, const char *text) {
    g_string_append_printf(report, "  %-10s%s\n", label, text);
}
