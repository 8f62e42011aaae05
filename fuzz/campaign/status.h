// Progress on standard error: one live line on a terminal, and a line now and then in a log.
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef struct StatusLine {
    bool is_terminal, is_shown;
    double next; // when the next line is due, in seconds from the start
} StatusLine;

StatusLine status_new(void);
bool status_is_due(const StatusLine *status, double seconds);
// `run` is the summary of this run, and `limit` its length in seconds, or 0.
void status_show(StatusLine *status, const json_t *run, double limit);
// Clears the live line, so that something else can be printed.
void status_hide(StatusLine *status);
