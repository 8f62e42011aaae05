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

void triage_progress_show(void *context, const TriageInput *input, size_t total) {
    TriageProgress *progress = context;
    const char *reason = input->result ? input->result->reason : NULL, *finder = input->found_with;
    if (!input->result) {
        fprintf(stderr, "backstop: %s\n", input->error);

    } else if (input->unsorted) {
        if (g_strcmp0(reason, NO_TIME) != 0)
            fprintf(progress->out, "%s: left unsorted: %s\n", input->location, reason);
    } else if (!result_is_fault(input->result)) {
        fprintf(progress->out, "%s: does not fail: %s%s%s%s%s\n", input->location,
                verdict_name(input->result->verdict), reason ? ": " : "", reason ? reason : "",
                finder ? "; it was found with " : "", finder ? finder : "");
    }
    if (!progress->done++)
        progress->shown = clock_seconds();
    bool is_last = progress->done == total;
    if (is_last ? progress->has_shown : clock_seconds() - progress->shown >= PROGRESS_SECONDS) {
        fflush(progress->out);
        fprintf(stderr, "%zu of %zu inputs sorted%s\n", progress->done, total,
                is_last ? "; looking for each group's cause" : "");
        progress->shown = clock_seconds();
        progress->has_shown = true;
    }
}

static void print_group(FILE *out, const BugGroup *group, size_t number, bool with_ir) {
    size_t inputs = list_length(group->inputs);
    long long size = group->instructions;
    fprintf(out, "\n%zu. %s\n", number, group->signature);
    fprintf(out, "  %-10s%zu; %s reduces to %lld instruction%s\n", "inputs", inputs,
            group->smallest, size, plural(size));
    g_autoptr(GPtrArray) facts = group_facts(group);
    for (unsigned i = 0; i < facts->len; i += 2)
        print_row(out, facts->pdata[i], facts->pdata[i + 1]);
    print_row(out, "case", group->path);
    print_row(out, "saved", group->saved);
    if (with_ir && group->ir)
        print_ir(out, group->ir);
}

void print_groups(FILE *out, const Triage *triage, size_t in_full, bool with_ir) {
    for (size_t index = 0; index < triage->groups->len; index++) {
        const BugGroup *group = triage->groups->pdata[index];
        size_t inputs = list_length(group->inputs);
        if (index < in_full)
            print_group(out, group, index + 1, with_ir);
        else
            fprintf(out, "%s%zu. %s (%s; %zu input%s)\n", index == in_full ? "\n" : "", index + 1,
                    group->signature, group->known ? "known" : "new", inputs, plural(inputs));
    }
}

void print_triage_counts(FILE *out, const Triage *triage) {
    TriageCounts n = triage_count(triage);
    fprintf(out, "%zu input%s: %zu failing, in %zu group%s (%zu new)", n.inputs, plural(n.inputs),
            n.failing, n.groups, plural(n.groups), n.new_groups);
    const struct {
        size_t count;
        const char *what;
    } rest[] = {{n.inputs - n.failing - n.unsorted - n.unreadable, "not failing"},
                {n.unsorted, "left unsorted, which may hide new faults"},
                {n.unreadable, "unreadable"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rest); i++)
        if (rest[i].count)
            fprintf(out, ", %zu %s", rest[i].count, rest[i].what);
    fputc('\n', out);
}

void print_triage_lines(const Triage *triage) {
    static const char *const SHARED[] = {"known", "corpus_case", "fixed_case", "flaky", "cause",
                                         "rank",  "releases",    "smallest",   "path",  "saved"};
    json_auto_t *groups = json_object();
    FOR_EACH_ITEM (BugGroup, group, triage->groups)
        json_object_set_new(groups, group->signature, struct_to_json(&GROUP_TYPE, group));
    FOR_EACH_ITEM (TriageInput, input, triage->inputs) {
        if (input->error)
            continue;
        json_t *line = struct_to_json(&TRIAGE_INPUT_TYPE, input);
        const json_t *shared = json_object_get(groups, input_signature(input));
        for (size_t i = 0; i < G_N_ELEMENTS(SHARED); i++)
            json_object_set(line, SHARED[i], json_object_get(shared, SHARED[i]));
        print_json_line(line);
    }
}
