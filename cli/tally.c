#include "cli/tally.h"

#include "cli/print.h"
#include "reducers/trial.h"

#include <stdio.h>

bool tally_start(Tally *tally, const Options *options, GError **error) {
    tally->options = options;
    return (tally->baseline = baseline_read(options->baseline, error));
}

void tally_clear(Tally *tally) {
    g_clear_pointer(&tally->baseline, baseline_free);
}

static char *paint(const json_t *result) {
    static const char *const COLOURS[] = {
        [0] = "32", [EXIT_FAULT] = "1;31", [EXIT_UNDECIDED] = "33"};
    const char *verdict = result_text(result, "verdict"), *refusal = g_getenv("NO_COLOR");
    if ((refusal && *refusal) || !g_log_writer_supports_color(fileno(stdout)))
        return g_strdup(verdict);
    return g_strdup_printf("\033[%sm%s\033[0m",
                           COLOURS[verdict_exit_status(result_verdict(result))], verdict);
}

static void print_text(const json_t *result, bool known) {
    g_autofree char *verdict = paint(result);
    const char *reason = result_text(result, "reason");
    const char *report = result_text(result, "report");
    printf("%s: %s: %s%s%s%s\n", result_text(result, "location"), result_text(result, "name"),
           verdict, known ? " (in the baseline)" : "", reason ? ": " : "", reason ? reason : "");
    if (report && !known)
        printf("%s\n", report);
}

void tally_add(Tally *tally, json_t *result) {
    bool known = result_is_fault(result) && baseline_has(tally->baseline, result);
    Verdict verdict = result_verdict(result);
    tally->counts[verdict]++;
    tally->total++;
    tally->known += known;
    if (tally->options->json) {
        json_auto_t *line = json_copy(result);
        if (result_is_fault(result))
            baseline_stamp(line);
        if (known)
            json_object_set_new(line, "known", json_true());
        print_json_line(line);
    } else if (!json_is_true(json_object_get(result, "quiet")) &&
               (verdict != VERDICT_PROVED || !tally->hide_proved)) {
        print_text(result, known);
    }
    fflush(stdout);
}

void tally_print_summary(const Tally *tally, const char *noun) {
    FILE *out = tally->options->json ? stderr : stdout;
    fprintf(out, "%zu %s%s", tally->total, noun, plural(tally->total));
    const char *separator = ": ";
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (!tally->counts[verdict])
            continue;
        fprintf(out, "%s%zu %s", separator, tally->counts[verdict], verdict_name(verdict));
        separator = ", ";
    }
    if (!tally->total && tally->options->shards > 1)
        fputs(": there are more shards than items, and this one got none", out);
    if (tally->known)
        fprintf(out, " (%zu of the faults in the baseline)", tally->known);
    fputc('\n', out);
}

int tally_exit_status(const Tally *tally) {
    size_t faults = tally->counts[VERDICT_REFUTED] + tally->counts[VERDICT_CRASHED];
    if (faults > tally->known)
        return EXIT_FAULT;
    return !tally->total || tally->total > faults + tally->counts[VERDICT_PROVED] ? EXIT_UNDECIDED
                                                                                  : 0;
}
