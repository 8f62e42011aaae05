#include "triage/report/data.h"

#include "support/file.h"
#include "support/json_file.h"
#include "triage/campaign_file.h"
#include "triage/triage.h"

void report_data_clear(ReportData *data) {
    json_decref(data->triage);
    json_decref(data->campaign);
    json_decref(data->rules);
    json_decref(data->cases);
    *data = (ReportData){0};
}

static bool read_lines(json_t **results, const char *folder, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    json_auto_t *lines = json_lines_read(path, error);
    if (!lines)
        return false;
    *results = json_array();
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (result_text(json_array_get(lines, i), "verdict"))
            json_array_append(*results, json_array_get(lines, i));
    return true;
}

bool report_data_read(ReportData *data, const char *folder, GError **error) {
    g_autofree char *campaign = g_build_filename(folder, CAMPAIGN_FILE, NULL);
    if (g_file_test(campaign, G_FILE_TEST_EXISTS) &&
        !(data->campaign = campaign_read(folder, error)))
        return false;
    return triage_read(&data->triage, folder, error) &&
           read_lines(&data->rules, folder, RULES_FILE, error) &&
           read_lines(&data->cases, folder, CASES_FILE, error);
}

static bool write_lines(const json_t *results, const char *folder, const char *name,
                        GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(results); i++) {
        g_autofree char *line = json_dumps(json_array_get(results, i), JSON_REAL_PRECISION(6));
        g_string_append_printf(text, "%s\n", line);
    }
    return !results || file_write(path, text->str, text->len, error);
}

bool report_data_write(const ReportData *data, const char *folder, GError **error) {
    return (!data->triage || triage_write(data->triage, folder, error)) &&
           write_lines(data->rules, folder, RULES_FILE, error) &&
           write_lines(data->cases, folder, CASES_FILE, error);
}

static bool selects(const json_t *rule, const json_t *opcode) {
    const json_t *own = json_object_get(rule, "opcodes");
    for (size_t i = 0; i < json_array_size(own); i++)
        if (json_equal(json_array_get(own, i), opcode))
            return true;
    return false;
}

static bool selects_all(const json_t *rule, const json_t *opcodes) {
    for (size_t i = 0; i < json_array_size(opcodes); i++)
        if (!selects(rule, json_array_get(opcodes, i)))
            return false;
    return json_array_size(opcodes);
}

void report_data_blame_rules(ReportData *data) {
    size_t index = 0, number = 0;
    json_t *group = NULL, *rule = NULL;
    json_array_foreach (json_object_get(data->triage, "groups"), index, group) {
        const json_t *opcodes = json_object_get(json_object_get(group, "cause"), "opcodes");
        g_autoptr(GString) places = g_string_new(NULL);
        json_array_foreach (data->rules, number, rule) {
            if (result_verdict(rule) != VERDICT_REFUTED || !result_text(rule, "location") ||
                !selects_all(rule, opcodes))
                continue;
            g_autofree char *place = g_path_get_basename(result_text(rule, "location"));
            if (!strstr(places->str, place))
                g_string_append_printf(places, "%s%s", places->len ? ", " : "", place);
        }
        if (places->len)
            result_set(group, "rules", "refuted, and selecting these opcodes: %s", places->str);
    }
}

size_t results_count(const json_t *results, const char *key, const char *value) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(results); i++)
        count += g_strcmp0(result_text(json_array_get(results, i), key), value) == 0;
    return count;
}
