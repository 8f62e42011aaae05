// What triage, report and ci print of a triage.
#pragma once

#include "cli/print.h"
#include "triage/triage.h"

enum { TRIAGE_SECONDS = 5 }; // the default --timeout

typedef struct TriageProgress {
    FILE *out; // for the inputs that do not fail
    size_t done;
    double shown; // when
    bool has_shown;
} TriageProgress;

// For TriageJob.report, with a TriageProgress as its context.
void triage_progress_show(void *context, const TriageInput *input, size_t total);

// A paragraph for each of the first `in_full` groups, and a line for each of the others.
void print_groups(FILE *out, const Triage *triage, size_t in_full, bool with_ir);
void print_triage_counts(FILE *out, const Triage *triage);
// A JSON line for each input, with the essentials of its group.
void print_triage_lines(const Triage *triage);
