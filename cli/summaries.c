#include "cli/summaries.h"

#include "fuzz/report/facts.h"
#include "fuzz/triage/triage.h"
#include "support/clock.h"
#include "support/tools.h"

static const double PROGRESS_SECONDS = 5;

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

void print_json_line(const json_t *item) {
    json_auto_t *line = json_copy((json_t *)item);
    json_object_del(line, "report");
    json_dumpf(line, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    fflush(stdout);
}

static void print_row(FILE *out, const char *label, const char *text) {
    if (text && *text)
        fprintf(out, "  %-10s%s\n", label, text);
}

static void print_ir(FILE *out, const char *ir) {
    g_auto(GStrv) lines = g_strsplit(ir, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line && !g_str_has_prefix(*line, "target ") && !g_str_has_prefix(*line, "declare "))
            fprintf(out, "    %s\n", *line);
}

Sorting sorting_start(size_t total, FILE *out) {
    return (Sorting){.out = out, .total = total, .shown = clock_seconds()};
}

void print_sorted(void *context, json_t *input) {
    Sorting *sorting = context;
    const char *reason = result_text(input, "reason"), *finder = result_text(input, "found_with");
    if (result_text(input, "error")) {
        fprintf(stderr, "backstop: %s\n", result_text(input, "error"));
        sorting->unreadable++;
    } else if (!result_is_fault(input) && !json_object_get(input, "unsorted")) {
        fprintf(sorting->out, "%s: does not fail: %s%s%s%s%s\n", result_text(input, "location"),
                result_text(input, "verdict"), reason ? ": " : "", reason ? reason : "",
                finder ? "; it was found with " : "", finder ? finder : "");
    }
    sorting->done++;
    bool is_last = sorting->done == sorting->total;
    if (is_last ? sorting->has_shown : clock_seconds() - sorting->shown >= PROGRESS_SECONDS) {
        fflush(sorting->out);
        fprintf(stderr, "%zu of %zu inputs sorted%s\n", sorting->done, sorting->total,
                is_last ? "; looking for each group's cause" : "");
        sorting->shown = clock_seconds();
        sorting->has_shown = true;
    }
}

static void print_group(FILE *out, json_t *group, size_t number, bool with_ir) {
    size_t inputs = json_array_size(json_object_get(group, "inputs"));
    long long size = json_integer_value(json_object_get(group, "instructions"));
    fprintf(out, "\n%zu. %s\n", number, result_text(group, "signature"));
    fprintf(out, "  %-10s%zu; %s reduces to %lld instruction%s\n", "inputs", inputs,
            result_text(group, "smallest"), size, plural(size));
    g_autoptr(GPtrArray) facts = group_facts(group);
    for (unsigned i = 0; i < facts->len; i += 2)
        print_row(out, facts->pdata[i], facts->pdata[i + 1]);
    print_row(out, "case", result_text(group, "path"));
    print_row(out, "saved", result_text(group, "saved"));
    if (with_ir && result_text(group, "ir"))
        print_ir(out, result_text(group, "ir"));
}

void print_groups(FILE *out, json_t *triage, size_t in_full, bool with_ir) {
    size_t index = 0;
    json_t *group = NULL;
    json_array_foreach (json_object_get(triage, "groups"), index, group) {
        size_t inputs = json_array_size(json_object_get(group, "inputs"));
        if (index < in_full)
            print_group(out, group, index + 1, with_ir);
        else
            fprintf(out, "%s%zu. %s (%s; %zu input%s)\n", index == in_full ? "\n" : "", index + 1,
                    result_text(group, "signature"),
                    json_is_true(json_object_get(group, "known")) ? "known" : "new", inputs,
                    plural(inputs));
    }
}

void print_triage_counts(FILE *out, json_t *triage) {
    size_t index = 0, failing = 0, unsorted = 0, unreadable = 0;
    json_t *input = NULL, *inputs = json_object_get(triage, "inputs");
    json_array_foreach (inputs, index, input) {
        failing += json_object_get(input, "signature") != NULL;
        unsorted += json_object_get(input, "unsorted") != NULL;
        unreadable += json_object_get(input, "error") != NULL;
    }
    size_t total = json_array_size(inputs);
    size_t count = json_array_size(json_object_get(triage, "groups"));
    fprintf(out, "%zu input%s: %zu failing, in %zu group%s (%zu new)", total, plural(total),
            failing, count, plural(count), triage_count_new(triage));
    const struct {
        size_t count;
        const char *what;
    } rest[] = {{total - failing - unsorted - unreadable, "not failing"},
                {unsorted, "left unsorted, which may hide new faults"},
                {unreadable, "unreadable"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
        if (rest[i].count)
            fprintf(out, ", %zu %s", rest[i].count, rest[i].what);
    fputc('\n', out);
}

void print_triage_lines(json_t *triage) {
    static const char *const SHARED[] = {"known",    "corpus_case", "flaky", "cause",
                                         "releases", "smallest",    "path",  "saved"};
    json_auto_t *groups = json_object();
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach (json_object_get(triage, "groups"), index, item) {
        json_object_set(groups, result_text(item, "signature"), item);
    }
    json_array_foreach (json_object_get(triage, "inputs"), index, item) {
        json_auto_t *line = json_copy(item);
        const json_t *group = json_object_get(groups, result_text(item, "signature"));
        for (size_t i = 0; i < G_N_ELEMENTS(SHARED); i++)
            json_object_set(line, SHARED[i], json_object_get(group, SHARED[i]));
        if (!result_text(item, "error"))
            print_json_line(line);
    }
}

void print_replayed(ReplayCounts *counts, const json_t *result, bool json) {
    if (result_text(result, "error")) {
        fprintf(stderr, "backstop: %s\n", result_text(result, "error"));
        counts->unreadable++;
        return;
    }
    Status status = replayed_status(result);
    counts->statuses[status]++;
    counts->total++;
    const char *reason = result_text(result, "reason"), *report = result_text(result, "report");
    const char *expected = result_text(result, "expected");
    if (json)
        print_json_line(result);
    if (json || (status <= STATUS_KNOWN && !json_object_get(result, "updated")))
        return;
    printf("%s: %s: %s%s%s%s%s%s%s\n", result_text(result, "location"), status_name(status),
           result_text(result, "verdict"), reason ? ": " : "", reason ? reason : "",
           expected ? " (expected: " : "", expected ? expected : "", expected ? ")" : "",
           json_object_get(result, "updated") ? "; updated" : "");
    if (report && status == STATUS_REGRESSION && !json_object_get(result, "updated"))
        printf("%s\n", report);
    fflush(stdout);
}

void print_replay_counts(FILE *out, const ReplayCounts *counts) {
    const size_t *count = counts->statuses;
    fprintf(out, "%zu case%s: %zu passing, %zu known failure%s, %zu fixed, %zu regression%s",
            counts->total, plural(counts->total), count[STATUS_PASSES], count[STATUS_KNOWN],
            plural(count[STATUS_KNOWN]), count[STATUS_FIXED], count[STATUS_REGRESSION],
            plural(count[STATUS_REGRESSION]));
    if (count[STATUS_UNPROVED])
        fprintf(out, ", %zu unproved", count[STATUS_UNPROVED]);
    if (count[STATUS_UNDECIDED])
        fprintf(out, ", %zu undecided", count[STATUS_UNDECIDED]);
    if (counts->unreadable)
        fprintf(out, "; %zu unreadable", counts->unreadable);
    fputc('\n', out);
}

void baseline_excuse(const Tally *baseline, json_t *result) {
    if (replayed_status(result) == STATUS_REGRESSION &&
        g_hash_table_contains(baseline->known_faults, result_text(result, "identity")))
        result_set(result, "status", "%s", status_name(STATUS_KNOWN));
}

const char *default_corpus(void) {
    g_autofree char *link = installed_file("corpus"), *own = realpath(link, NULL);
    return g_file_test("corpus", G_FILE_TEST_IS_DIR) || !own ? "corpus" : g_intern_string(own);
}

char *corpus_for(const CodegenFlags *flags, const char *corpus) {
    CodegenFlags resolved = *flags;
    corpus = corpus ? corpus : default_corpus();
    if (!(flags->target || flags->triple) || !codegen_resolve(&resolved, NULL, NULL))
        return g_strdup(corpus);
    g_autofree char *part = g_build_filename(corpus, resolved.target, NULL);
    return g_strdup(g_file_test(part, G_FILE_TEST_IS_DIR) ? part : corpus);
}
