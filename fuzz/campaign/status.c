#include "fuzz/campaign/status.h"

#include <glib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double LIVE_SECONDS = 0.5, LEAST_LOG_SECONDS = 5, MOST_LOG_SECONDS = 300;
// A log's lines grow further apart, so that a night's campaign leaves a few hundred.
static const double LOG_GROWTH = 0.1;

StatusLine status_new(void) {
    bool is_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (StatusLine){is_terminal, .next = is_terminal ? LIVE_SECONDS : LEAST_LOG_SECONDS};
}

bool status_is_due(const StatusLine *status, double seconds) {
    return seconds >= status->next;
}

static double number(const json_t *run, const char *key) {
    return json_number_value(json_object_get(run, key));
}

static void append_time(GString *line, double seconds) {
    unsigned whole = (unsigned)MIN(seconds, G_MAXUINT);
    if (whole >= 3600)
        g_string_append_printf(line, "%u:%02u:%02u", whole / 3600, whole / 60 % 60, whole % 60);
    else
        g_string_append_printf(line, "%u:%02u", whole / 60, whole % 60);
}

void status_show(StatusLine *status, const json_t *run, double limit) {
    double seconds = number(run, "seconds");
    g_autoptr(GString) line = g_string_new("[");
    append_time(line, seconds);
    if (limit > 0)
        append_time(g_string_append_c(line, '/'), limit);
    g_string_append_printf(line, "] %.0f functions (%.0f/s), ", number(run, "functions"),
                           number(run, "functions") / MAX(seconds, 0.1));
    if (json_object_get(run, "differing"))
        g_string_append_printf(line, "%.0f with different code, %.0f regressed",
                               number(run, "differing"), number(run, "regressed"));
    else
        g_string_append_printf(line, "%.0f refuted, %.0f crashed, %.0f findings, %.0f/%.0f opcodes",
                               number(run, "refuted"), number(run, "crashed"),
                               number(run, "findings"), number(run, "opcodes_emitted"),
                               number(run, "opcodes_modelled"));
    if (!status->is_terminal) {
        fprintf(stderr, "%s\n", line->str);
        status->next = seconds + CLAMP(LOG_GROWTH * seconds, LEAST_LOG_SECONDS, MOST_LOG_SECONDS);
        return;
    }
    struct winsize window = {0};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col)
        g_string_truncate(line, window.ws_col - 1);
    fprintf(stderr, "\r%s\033[K", line->str);
    status->is_shown = true;
    status->next = seconds + LIVE_SECONDS;
}

void status_hide(StatusLine *status) {
    if (status->is_shown)
        fputs("\r\033[K", stderr);
    status->is_shown = false;
}
