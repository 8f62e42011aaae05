#pragma once

#include <stdbool.h>
#include <sys/types.h>

// User and system time of this process and all its descendants, running or ended.
double cpu_seconds(void);
// That of one process alone.
double cpu_seconds_of(pid_t pid);

// How much longer to wait for a process that is late by the clock, before it is said to hang. On a
// busy machine it may have had less than half of its `limit` as CPU time, `since` a reading of
// cpu_seconds_of. One that sleeps is owed nothing.
double cpu_seconds_owed(pid_t pid, double since, double limit);
// Waits `limit` seconds for a process, and then whatever it is owed. `is_done_by` waits until a
// deadline (see clock.h) at most. False if the process hangs.
bool cpu_wait_for(pid_t pid, double since, double limit,
                  bool (*is_done_by)(void *context, double deadline), void *context);
