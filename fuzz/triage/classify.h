// Gives a failing input the signature of its group.
#pragma once

#include "fuzz/triage/subject.h"

// What one process needs to work on inputs.
typedef struct Desk {
    const Setup *setup;
    const Backend *backend;
    Jury *jury;
    double deadline;
} Desk;

// Makes the desk's jury, in the worker that first needs it.
const Desk *desk_open(Desk *desk);
// After the deadline trials are cut short, so what came of them must be thrown away.
bool desk_is_late(const Desk *desk);

// How `subject` fares. A failure that does not show at once gets a few more chances.
json_t *classify_examine(const Desk *desk, const Subject *subject);

// Reduces `subject`, which has the fault `result`, to the plainest form of its cause.
Reduced classify_reduce(const Desk *desk, const Subject *subject, json_t *result);
// A crash's own signature, or for wrong code one that says what is left of it after reduction.
// The caller frees it.
char *classify_signature(const Desk *desk, const Subject *subject, const Reduced *reduced);
