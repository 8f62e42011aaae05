#include "triage/corpus/replay.h"
#include "triage/report/answer.h"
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
    if (!data->triage)
        return;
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

static void add_changes(Suite *suite, const Answer *answer, const GPtrArray *items, GateStage stage,
                        TestOutcome outcome) {
    FOR_EACH_ITEM (GateItem, item, items) {
        if (item->stage != stage)
            continue;
        const Result *result = item->result;
        g_autofree char *name =
            g_strdup_printf("%s (%s)", or_empty(result->name), or_empty(result->location));
        g_autofree char *details = answer_print(answer, item, false);
        add_test(suite, name, outcome, result, CHANGE_NAMES[result->change], details);
    }
}

// Its one test has the run's outcome, so that a viewer cannot be green while the run is not.
static void add_answer(Suite *suite, const Gate *gate) {
    g_auto(Answer) answer = answer_of(gate, ONE_SCREEN);
    g_autofree char *text = answer_print(&answer, NULL, false);
    TestOutcome outcome = !answer.status                    ? PASSED
                          : answer.status == EXIT_UNDECIDED ? SKIPPED
                                                            : FAILED;
    markup_add(suite->body,
               "  <testcase classname=\"backstop.answer\" name=\"the patch\" time=\"%.3f\">",
               gate->seconds);
    if (outcome != PASSED)
        markup_add(suite->body, "<%s message=\"%s\"/>", outcome == FAILED ? "failure" : "skipped",
                   g_array_index(answer.blocks, Block, 0).words);
    markup_add(suite->body, "<system-out>%s</system-out></testcase>\n", text);
    suite->counts[outcome]++;
}

static void finish_suite(GString *xml, Suite *suite) {
    const size_t *count = suite->counts;
    g_string_append_printf(xml,
                           " <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
                           "skipped=\"%zu\">\n%s </testsuite>\n",
                           suite->name, count[PASSED] + count[FAILED] + count[SKIPPED],
                           count[FAILED], count[SKIPPED], suite->body->str);
    g_string_free(suite->body, true);
}

char *report_junit(const ReportData *data) {
    static const AnswerLimits EACH_IN_FULL = {.in_full = G_MAXUINT, .points = 0, .lines = 400};
    static void (*const FILL[GATE_STAGES])(Suite *suite, const ReportData *data) = {
        [GATE_PROVE] = add_rules, [GATE_REPLAY] = add_cases, [GATE_FUZZ] = add_groups};
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                "<testsuites name=\"backstop\">\n");
    const Gate *gate = data->gate;
    g_auto(Answer) answer = gate ? answer_of(gate, EACH_IN_FULL) : (Answer){0};
    if (gate) {
        Suite suite = {"answer", g_string_new(NULL), {0}};
        add_answer(&suite, gate);
        finish_suite(xml, &suite);
    }
    for (GateStage stage = 0; stage < GATE_STAGES; stage++) {
        if (!FILL[stage])
            continue;
        Suite suite = {GATE_STAGE_NAMES[stage], g_string_new(NULL), {0}};
        // A stage that was held against a base has a test for each change, and for nothing else.
        if (gate && gate_counts(gate, stage)) {
            add_changes(&suite, &answer, gate->regressed, stage, FAILED);
            add_changes(&suite, &answer, gate->weakened, stage, SKIPPED);
            add_changes(&suite, &answer, gate->fixed, stage, PASSED);
        } else {
            FILL[stage](&suite, data);
        }
        finish_suite(xml, &suite);
    }
    return g_string_free(g_string_append(xml, "</testsuites>\n"), false);
}
