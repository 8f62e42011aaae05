#pragma once

#include <glib.h>

// Seconds on a clock that never goes back. Deadlines are times on this clock.
static inline double clock_seconds(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}
