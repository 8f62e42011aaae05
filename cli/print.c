#include "cli/print.h"

void print_json_line(json_t *line) {
    json_object_del(line, "report");
    json_dumpf(line, stdout, JSON_REAL_PRECISION(6));
    json_decref(line);
    putchar('\n');
    fflush(stdout);
}

bool takes_colour(FILE *out) {
    const char *refusal = g_getenv("NO_COLOR");
    return !(refusal && *refusal) && g_log_writer_supports_color(fileno(out));
}

static char *paint(const Result *result) {
    static const char *const COLOURS[] = {
        [0] = "32", [EXIT_FAULT] = "1;31", [EXIT_UNDECIDED] = "33"};
    const char *verdict = verdict_name(result->verdict);
    if (!takes_colour(stdout))
        return g_strdup(verdict);
    return g_strdup_printf("\033[%sm%s\033[0m", COLOURS[verdict_exit_status(result->verdict)],
                           verdict);
}

void print_result(const Result *result, bool json) {
    if (json) {
        print_json_line(struct_to_json(&RESULT_TYPE, result));
        return;
    }
    g_autofree char *verdict = paint(result);
    printf("%s: %s: %s%s%s%s%s%s\n", result->location, result->name, verdict,
           result->known ? " (in the baseline)" : "", result->reason ? ": " : "",
           or_empty(result->reason), result->flags ? "; with " : "", or_empty(result->flags));
    if (result->uncertified)
        printf("  not certified: %s\n", result->uncertified);
    if (result->report && !result->known)
        printf("%s\n", result->report);
    fflush(stdout);
}

void print_certified(FILE *out, const char *label, const VerdictCounts *counts) {
    if (!counts->put_to_z3 && !counts->disagreements)
        return;
    size_t proofs = counts->of[VERDICT_PROVED];
    fprintf(out, "%sZ3 confirmed %zu of ", label, counts->certified);
    if (counts->put_to_z3 < proofs)
        fprintf(out, "a sample of %zu of ", counts->put_to_z3);
    fprintf(out, "the %zu proof%s", proofs, plural(proofs));
    if (counts->disagreements)
        fprintf(out, ", and contradicted %zu more: backstop has a bug", counts->disagreements);
    fputc('\n', out);
}

void print_sample(FILE *out, const char *label, const json_t *summary) {
    size_t disagreements = json_integer_value(json_object_get(summary, "disagreements"));
    VerdictCounts counts = {
        .of[VERDICT_PROVED] =
            json_integer_value(json_object_get(summary, verdict_name(VERDICT_PROVED))),
        .put_to_z3 = json_integer_value(json_object_get(summary, "put_to_z3")) - disagreements,
        .certified = json_integer_value(json_object_get(summary, "certified")),
        .disagreements = disagreements};
    print_certified(out, label, &counts);
}

void print_counts(const Options *options, const VerdictCounts *counts, const char *noun) {
    FILE *out = options->json ? stderr : stdout;
    print_certified(out, "", counts);
    print_verdicts(options, counts, noun);
}

void print_verdicts(const Options *options, const VerdictCounts *counts, const char *noun) {
    FILE *out = options->json ? stderr : stdout;
    fprintf(out, "%zu %s%s", counts->total, noun, plural(counts->total));
    const char *separator = ": ";
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (!counts->of[verdict])
            continue;
        fprintf(out, "%s%zu %s", separator, counts->of[verdict], verdict_name(verdict));
        separator = ", ";
    }
    if (!counts->total && options->shards > 1)
        fputs(": there are more shards than items, and this one got none", out);
    if (counts->known)
        fprintf(out, " (%zu of the faults in the baseline)", counts->known);
    size_t open = counts->of[VERDICT_UNKNOWN] + counts->of[VERDICT_UNSUPPORTED];
    if (open && g_str_equal(noun, "function"))
        fprintf(out, "\nOf the %zu unknown or unsupported: %zu only tested, %zu not looked at",
                open, counts->tested, open - counts->tested);
    fputc('\n', out);
}

void print_verdict_counts(FILE *out, const json_t *summary) {
    for (Verdict verdict = 0; verdict < VERDICT_IDENTICAL; verdict++)
        fprintf(out, "%s %lld %s", verdict ? "," : ":",
                json_integer_value(json_object_get(summary, verdict_name(verdict))),
                verdict_name(verdict));
}
