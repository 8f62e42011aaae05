#include "triage/corpus/replay.h"
#include "triage/report/markdown.h"
#include "triage/report/markup.h"
#include "triage/report/report.h"

// A known fault and an undecided item are skipped: neither is a new fault, and neither is a pass.
typedef enum TestOutcome { PASSED, FAILED, SKIPPED, OUTCOME_COUNT } TestOutcome;

typedef struct Suite {
    const char *name;
    GString *body;
    size_t counts[OUTCOME_COUNT];
} Suite;

static void add_test(Suite *suite, const char *name, TestOutcome outcome, const Result *result,
                     const char *state, const char *details) {
    const char *reason = or_empty(result->reason), *colon = *reason ? ": " : "";
    markup_add(suite->body, "  <testcase classname=\"backstop.%s\" name=\"%s\" time=\"%.3f\">",
               suite->name, name, result->seconds);
    if (outcome == FAILED)
        markup_add(suite->body, "<failure type=\"%s\" message=\"%s%s%s\">%s</failure>",
                   verdict_name(result->verdict), state, colon, reason, details);
    if (outcome == SKIPPED)
        markup_add(suite->body, "<skipped message=\"%s%s%s\"/>", state, colon, reason);
    markup_add(suite->body, "</testcase>\n");
    suite->counts[outcome]++;
}

static void add_rules(Suite *suite, const ReportData *data) {
    FOR_EACH_ITEM (Result, rule, data->rules) {
        g_autofree char *name =
            g_strdup_printf("%s (%s)", or_empty(rule->name), or_empty(rule->location));
        bool is_new = result_is_fault(rule) && !rule->known;
        TestOutcome otherwise = rule->verdict == VERDICT_PROVED ? PASSED : SKIPPED;
        add_test(suite, name, is_new ? FAILED : otherwise, rule,
                 rule->known ? "known failure" : verdict_name(rule->verdict),
                 or_empty(rule->report));
    }
}

static void add_cases(Suite *suite, const ReportData *data) {
    static const TestOutcome OUTCOMES[STATUS_COUNT] = {[STATUS_UNPROVED] = SKIPPED,
                                                       [STATUS_KNOWN] = SKIPPED,
                                                       [STATUS_REGRESSION] = FAILED,
                                                       [STATUS_UNDECIDED] = SKIPPED};
    FOR_EACH_ITEM (ReplayedCase, item, data->cases)
        add_test(suite, or_empty(item->result->location), OUTCOMES[item->status], item->result,
                 status_name(item->status), or_empty(item->result->report));
}

static void add_groups(Suite *suite, const ReportData *data) {
    FOR_EACH_ITEM (BugGroup, group, data->triage->groups) {
        g_autofree char *draft = markdown_draft(group, data->triage->backend);
        add_test(suite, group->signature, group->known ? SKIPPED : FAILED,
                 &(Result){.verdict = group->verdict, .reason = group->reason},
                 group->known ? "known failure" : verdict_name(group->verdict), draft);
    }
    FOR_EACH_ITEM (TriageInput, input, data->triage->inputs)
        if (input->unsorted)
            add_test(suite, input->location, SKIPPED, input->result, "left unsorted", "");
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
