#include "cli/print_triage.h"

#include "support/clock.h"
#include "triage/report/facts.h"
#include "triage/triage.h"

static const double PROGRESS_SECONDS = 5;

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

TriageProgress triage_progress_start(size_t total, FILE *out) {
    return (TriageProgress){.out = out, .total = total, .shown = clock_seconds()};
}

void triage_progress_show(void *context, json_t *input) {
    TriageProgress *progress = context;
    const char *reason = result_text(input, "reason"), *finder = result_text(input, "found_with");
    if (result_text(input, "error")) {
        fprintf(stderr, "backstop: %s\n", result_text(input, "error"));
        progress->unreadable++;
    } else if (json_object_get(input, "unsorted")) {
        if (!g_str_equal(reason, NO_TIME))
            fprintf(progress->out, "%s: left unsorted: %s\n", result_text(input, "location"),
                    reason);
    } else if (!result_is_fault(input)) {
        fprintf(progress->out, "%s: does not fail: %s%s%s%s%s\n", result_text(input, "location"),
                result_text(input, "verdict"), reason ? ": " : "", reason ? reason : "",
                finder ? "; it was found with " : "", finder ? finder : "");
    }
    progress->done++;
    bool is_last = progress->done == progress->total;
    if (is_last ? progress->has_shown : clock_seconds() - progress->shown >= PROGRESS_SECONDS) {
        fflush(progress->out);
        fprintf(stderr, "%zu of %zu inputs sorted%s\n", progress->done, progress->total,
                is_last ? "; looking for each group's cause" : "");
        progress->shown = clock_seconds();
        progress->has_shown = true;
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
    size_t index = 0, failing = 0, unsorted = triage_count_unsorted(triage), unreadable = 0;
    json_t *input = NULL, *inputs = json_object_get(triage, "inputs");
    json_array_foreach (inputs, index, input) {
        failing += json_object_get(input, "signature") != NULL;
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
