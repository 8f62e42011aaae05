#include "cli/print.h"

void print_json_line(const json_t *item) {
    json_auto_t *line = json_copy((json_t *)item);
    json_object_del(line, "report");
    json_object_del(line, "quiet");
    json_dumpf(line, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    fflush(stdout);
}

void print_verdict_counts(FILE *out, const json_t *summary) {
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        fprintf(out, "%s %lld %s", verdict ? "," : ":",
                json_integer_value(json_object_get(summary, verdict_name(verdict))),
                verdict_name(verdict));
}
