#include "verify/solver/log.h"

enum { TERM_LEVEL = 4 };

bool solver_logs(int level) {
    const char *wanted = g_getenv("BACKSTOP_SOLVER_LOG");
    return wanted && g_ascii_digit_value(*wanted) >= level;
}

bool engine_is_off(const char *name) {
    const char *names = g_getenv("BACKSTOP_SOLVER_OFF");
    return names && strstr(names, name);
}

bool any_engine_is_off(void) {
    return engine_is_off("");
}

void solver_log_term(const char *label, Term term) {
    g_autofree char *text = solver_logs(TERM_LEVEL) ? t_print(term) : NULL;
    SOLVER_LOG(TERM_LEVEL, "%s\n%s", label, text);
}
