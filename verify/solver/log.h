// BACKSTOP_SOLVER_LOG=N prints the solver's steps to standard error: 1 each engine's turn, 2 each
// pair of a sweep and each model of the paths, 3 each lemma, and 4 the terms.
#pragma once

#include "support/clock.h"
#include "verify/term/term.h"

bool solver_logs(int level);
// BACKSTOP_SOLVER_OFF=NAME,... turns engines off, to measure what each buys.
bool engine_is_off(const char *name);
bool any_engine_is_off(void);

void solver_log_term(const char *label, Term term);

#define SOLVER_LOG(level, format, ...)                                                             \
    (solver_logs(level) ? g_printerr("%.3f " format "\n", clock_seconds(), __VA_ARGS__) : (void)0)
