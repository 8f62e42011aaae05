#include "cli/print_replay.h"

void print_replayed(ReplayCounts *counts, const json_t *result, bool json) {
    if (result_text(result, "error")) {
        fprintf(stderr, "backstop: %s\n", result_text(result, "error"));
        counts->unreadable++;
        return;
    }
    ReplayStatus status = replayed_status(result);
    counts->statuses[status]++;
    counts->total++;
    const char *reason = result_text(result, "reason"), *report = result_text(result, "report");
    const char *expected = result_text(result, "expected");
    if (json) {
        json_auto_t *line = json_copy((json_t *)result);
        if (result_text(result, "identity"))
            baseline_stamp(line);
        print_json_line(line);
    }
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

void baseline_excuse(const Baseline *baseline, json_t *result) {
    if (replayed_status(result) == STATUS_REGRESSION && baseline_has(baseline, result))
        result_set(result, "status", "%s", status_name(STATUS_KNOWN));
}
