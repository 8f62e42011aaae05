#include "cli/gate.h"

#include "cli/print_answer.h"
#include "cli/setup.h"
#include "support/clock.h"
#include "triage/regression.h"

#include <math.h>

bool gate_run_open(GateRun *run, const Options *options, Backend *backend, GError **error) {
    if (!options->base)
        return true;
    run->start = clock_seconds();
    if (!(run->base = base_open(options->base, &options->flags, error)))
        return false;
    run->gate = struct_new(&GATE_TYPE);
    gate_name_backends(run->gate, (const char *[]){options->backend, options->base},
                       (Backend *[]){backend, run->base});
    return true;
}

int gate_run_finish(GateRun *run, const Options *options) {
    Setup setup = setup_of(options);
    // A program reads the lines, and should not wait for a reduction.
    if (!options->json)
        regressions_explain(run->gate, &setup, INFINITY);
    run->gate->seconds = clock_seconds() - run->start;
    print_answer(options->json ? stderr : stdout, run->gate);
    return gate_exit_status(run->gate);
}

void gate_run_clear(GateRun *run) {
    g_clear_pointer(&run->base, backend_close);
    g_clear_pointer(&run->gate, struct_unref);
}
