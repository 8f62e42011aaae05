#include "cli/print_replay.h"

void print_replayed(const ReplayedCase *replayed, bool json) {
    if (replayed->error) {
        fprintf(stderr, "backstop: %s\n", replayed->error);
        return;
    }
    const Result *result = replayed->result;
    ReplayStatus status = replayed->status;
    const char *reason = result->reason, *report = result->report, *expected = replayed->expected;
    if (json)
        print_json_line(struct_to_json(&REPLAYED_CASE_TYPE, replayed));
    if (json || (status <= STATUS_KNOWN && !replayed->updated))
        return;
    printf("%s: %s: %s%s%s%s%s%s%s\n", result->location, status_name(status),
           verdict_name(result->verdict), reason ? ": " : "", reason ? reason : "",
           expected ? " (expected: " : "", expected ? expected : "", expected ? ")" : "",
           replayed->updated ? "; updated" : "");
    if (report && status == STATUS_REGRESSION && !replayed->updated)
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
