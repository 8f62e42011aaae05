#include "triage/corpus/replay.h"
#include "triage/report/markdown.h"
#include "triage/report/markup.h"
#include "triage/report/report.h"

// A known fault and an undecided item are skipped: neither is news, and neither is a pass.
typedef enum Outcome { PASSED, FAILED, SKIPPED, OUTCOME_COUNT } Outcome;

typedef struct Suite {
    const char *name;
    GString *body;
    size_t counts[OUTCOME_COUNT];
} Suite;

static void add_test(Suite *suite, const char *name, Outcome outcome, const json_t *item,
                     const char *details) {
    const char *state = flag_at(item, "known")        ? "known failure"
                        : flag_at(item, "unsorted")   ? "left unsorted"
                        : result_text(item, "status") ? text_at(item, "status")
                                                      : text_at(item, "verdict");
    const char *reason = text_at(item, "reason"), *colon = *reason ? ": " : "";
    markup_add(suite->body, "  <testcase classname=\"backstop.%s\" name=\"%s\" time=\"%.3f\">",
               suite->name, name, number_at(item, "seconds"));
    if (outcome == FAILED)
        markup_add(suite->body, "<failure type=\"%s\" message=\"%s%s%s\">%s</failure>",
                   text_at(item, "verdict"), state, colon, reason, details);
    if (outcome == SKIPPED)
        markup_add(suite->body, "<skipped message=\"%s%s%s\"/>", state, colon, reason);
    markup_add(suite->body, "</testcase>\n");
    suite->counts[outcome]++;
}

static void add_rules(Suite *suite, const ReportData *data) {
    size_t index = 0;
    json_t *rule = NULL;
    json_array_foreach (data->rules, index, rule) {
        g_autofree char *name =
            g_strdup_printf("%s (%s)", text_at(rule, "name"), text_at(rule, "location"));
        bool is_new = result_is_fault(rule) && !flag_at(rule, "known");
        Outcome otherwise = result_verdict(rule) == VERDICT_PROVED ? PASSED : SKIPPED;
        add_test(suite, name, is_new ? FAILED : otherwise, rule, text_at(rule, "report"));
    }
}

static void add_cases(Suite *suite, const ReportData *data) {
    static const Outcome OUTCOMES[STATUS_COUNT] = {[STATUS_UNPROVED] = SKIPPED,
                                                   [STATUS_KNOWN] = SKIPPED,
                                                   [STATUS_REGRESSION] = FAILED,
                                                   [STATUS_UNDECIDED] = SKIPPED};
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach (data->cases, index, item)
        add_test(suite, text_at(item, "location"), OUTCOMES[replayed_status(item)], item,
                 text_at(item, "report"));
}

static void add_groups(Suite *suite, const ReportData *data) {
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach (json_object_get(data->triage, "groups"), index, item) {
        g_autofree char *draft = markdown_draft(item, text_at(data->triage, "backend"));
        add_test(suite, text_at(item, "signature"), flag_at(item, "known") ? SKIPPED : FAILED, item,
                 draft);
    }
    json_array_foreach (json_object_get(data->triage, "inputs"), index, item)
        if (flag_at(item, "unsorted"))
            add_test(suite, text_at(item, "location"), SKIPPED, item, "");
}

char *report_junit(const ReportData *data) {
    static const struct {
        const char *name;
        void (*fill)(Suite *suite, const ReportData *data);
    } SUITES[] = {{"prove", add_rules}, {"replay", add_cases}, {"fuzz", add_groups}};
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                "<testsuites name=\"backstop\">\n");
    for (size_t i = 0; i < G_N_ELEMENTS(SUITES); i++) {
        g_autoptr(GString) body = g_string_new(NULL);
        Suite suite = {SUITES[i].name, body, {0}};
        SUITES[i].fill(&suite, data);
        const size_t *count = suite.counts;
        g_string_append_printf(
            xml,
            " <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\">\n%s </testsuite>\n",
            suite.name, count[PASSED] + count[FAILED] + count[SKIPPED], count[FAILED],
            count[SKIPPED], body->str);
    }
    return g_string_free(g_string_append(xml, "</testsuites>\n"), false);
}
