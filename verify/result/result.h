// What a checker says about one function or rule.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef enum Verdict {
    VERDICT_PROVED,
    VERDICT_REFUTED,
    VERDICT_CRASHED,
    VERDICT_BOUNDED,
    VERDICT_VACUOUS,
    VERDICT_UNKNOWN,
    VERDICT_UNSUPPORTED,
    VERDICT_COUNT,
} Verdict;

enum { EXIT_FAULT = 1, EXIT_USAGE = 2, EXIT_UNDECIDED = 3 };

const char *verdict_name(Verdict verdict);
int verdict_exit_status(Verdict verdict);

// A result is the JSON object that --json prints, so it crosses process boundaries as it is.
// Beside the documented keys, "report" holds the lines that a person reads under the verdict.
json_t *result_new(const char *name, const char *location, Verdict verdict);
Verdict result_verdict(const json_t *result);
// The string under `key`, or NULL.
const char *result_text(const json_t *result, const char *key);
// Bytes that are not UTF-8 are replaced.
void result_set(json_t *result, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Adds to "assumptions", once.
void result_assume(json_t *result, const char *assumption);

// Adds one row to what will be a result's "report".
void report_row(GString *report, const char *label, const char *text);
// A JSON string of any bytes.
json_t *json_text(const char *text);
