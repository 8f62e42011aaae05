#include "triage/report/data.h"

#include "support/error.h"
#include "support/file.h"
#include "support/json_file.h"
#include "triage/campaign_file.h"
#include "triage/report/markdown.h"

#include <unistd.h>

enum { MAX_GATE_MIB = 256 };

void report_data_clear(ReportData *data) {
    g_clear_pointer(&data->triage, struct_unref);
    g_clear_pointer(&data->campaign, json_decref);
    g_clear_pointer(&data->rules, g_ptr_array_unref);
    g_clear_pointer(&data->cases, g_ptr_array_unref);
    g_clear_pointer(&data->gate, struct_unref);
}

static bool read_lines(GPtrArray **list, const StructType *type, const char *folder,
                       const char *name, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    json_auto_t *lines = json_lines_read(path, error);
    *list = *list ? *list : list_new();
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (json_text_at(json_array_get(lines, i), "verdict"))
            list_add(list, struct_from_json(type, json_array_get(lines, i)));
    return lines;
}

// Shards run side by side, so they take as long as the slowest. Their timelines do not add up.
static void add_campaign(json_t *all, json_t *part) {
    json_t *summary = json_object_get(all, "summary"), *amount = NULL;
    const char *key = NULL;
    json_object_foreach (json_object_get(part, "summary"), key, amount) {
        double own = json_number_value(json_object_get(summary, key));
        double other = json_number_value(amount);
        json_object_set_new(summary, key,
                            json_real(g_str_equal(key, "seconds") ? MAX(own, other) : own + other));
    }
    json_add_all(json_object_get(all, "opcodes"), json_object_get(part, "opcodes"), SIZE_MAX);
    campaign_count_opcodes(all);
    json_object_del(all, "timeline");
}

static bool add_items(GPtrArray **all, const GPtrArray *part) {
    FOR_EACH_ITEM (GateItem, item, part) {
        if (!item->result)
            return false;
        list_add(all, struct_ref(item));
    }
    return true;
}

static bool add_gate(Gate *all, const Gate *part) {
    text_set(&all->backend, part->backend);
    text_set(&all->base, part->base);
    all->seconds = MAX(all->seconds, part->seconds);
    for (GateStage stage = 0; stage < GATE_STAGES; stage++)
        if (gate_counts(part, stage))
            gate_counts_add(gate_start(all, stage), gate_counts(part, stage));
    return add_items(&all->regressed, part->regressed) &&
           add_items(&all->weakened, part->weakened) && add_items(&all->fixed, part->fixed);
}

static bool read_gate(ReportData *data, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, GATE_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *text = file_read_text(path, MAX_GATE_MIB, error);
    if (!text)
        return false;
    g_autoptr(Gate) part = struct_parse(&GATE_TYPE, text);
    data->gate = data->gate ? data->gate : struct_new(&GATE_TYPE);
    return (part && add_gate(data->gate, part)) ||
           fail(error, "%s: not what a run with --base writes", path);
}

bool report_data_read(ReportData *data, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, CAMPAIGN_FILE, NULL);
    json_auto_t *campaign = NULL;
    g_autoptr(Triage) triage = NULL;
    if ((g_file_test(path, G_FILE_TEST_EXISTS) && !(campaign = campaign_read(folder, error))) ||
        !triage_read(&triage, folder, error))
        return false;
    if (!data->campaign)
        data->campaign = json_incref(campaign);
    else if (campaign)
        add_campaign(data->campaign, campaign);
    data->triage = data->triage ? data->triage : g_steal_pointer(&triage);
    return read_gate(data, folder, error) &&
           read_lines(&data->rules, &RESULT_TYPE, folder, RULES_FILE, error) &&
           read_lines(&data->cases, &REPLAYED_CASE_TYPE, folder, CASES_FILE, error);
}

static bool write_lines(const GPtrArray *list, const StructType *type, const char *folder,
                        const char *name, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH_ITEM (void, item, list) {
        json_auto_t *json = struct_to_json(type, item);
        g_autofree char *line = json_dumps(json, JSON_REAL_PRECISION(6));
        g_string_append_printf(text, "%s\n", line);
    }
    return !list || file_write(path, text->str, text->len, error);
}

void report_drop_answer(const char *folder) {
    g_autofree char *path = g_build_filename(folder, GATE_FILE, NULL);
    g_autofree char *answer_path = g_build_filename(folder, ANSWER_FILE, NULL);
    unlink(path);
    unlink(answer_path);
}

static bool write_gate(const Gate *gate, const char *folder, GError **error) {
    if (!gate) {
        report_drop_answer(folder);
        return true;
    }
    g_autofree char *path = g_build_filename(folder, GATE_FILE, NULL);
    g_autofree char *answer_path = g_build_filename(folder, ANSWER_FILE, NULL);
    g_autofree char *text = struct_print(&GATE_TYPE, gate), *answer = markdown_answer(gate);
    return file_write_text(path, text, error) && file_write_text(answer_path, answer, error);
}

bool report_data_write(const ReportData *data, const char *folder, GError **error) {
    return (!data->triage || triage_write(data->triage, folder, error)) &&
           write_lines(data->rules, &RESULT_TYPE, folder, RULES_FILE, error) &&
           write_lines(data->cases, &REPLAYED_CASE_TYPE, folder, CASES_FILE, error) &&
           write_gate(data->gate, folder, error);
}

static bool selects_all(const Result *rule, const GPtrArray *opcodes) {
    FOR_EACH_ITEM (char, opcode, opcodes)
        if (!texts_contain(rule->opcodes, opcode))
            return false;
    return list_length(opcodes);
}

static void blame_rules(BugGroup *group, const GPtrArray *rules) {
    g_autoptr(GString) places = g_string_new(NULL);
    FOR_EACH_ITEM (Result, rule, rules) {
        if (rule->verdict != VERDICT_REFUTED || !rule->location ||
            !selects_all(rule, group->cause->opcodes))
            continue;
        g_autofree char *place = g_path_get_basename(rule->location);
        if (!strstr(places->str, place))
            g_string_append_printf(places, "%s%s", places->len ? ", " : "", place);
    }
    if (places->len)
        text_format(&group->rules, "refuted, and selecting these opcodes: %s", places->str);
}

void report_data_blame_rules(ReportData *data) {
    if (!data->triage)
        return;
    FOR_EACH_ITEM (BugGroup, group, data->triage->groups)
        if (group->cause && !group->blamed)
            blame_rules(group, data->rules);
}
