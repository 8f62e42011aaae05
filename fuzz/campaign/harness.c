#include "fuzz/campaign/harness.h"

#include "backend/llvm/api.h"
#include "backend/llvm/machine.h"
#include "fuzz/campaign/executor.h"
#include "support/arena.h"

G_STATIC_ASSERT((int)HARNESS_COUNTERS == (int)FEATURE_SPACE);

struct Harness {
    Executor *executor;
    bool llvm_has_edges;
    // AFL++ runs each new input several times, to see whether its features are stable.
    GBytes *last_input;
    GArray *last_features; // NULL if it was not worth keeping
};

Harness *harness_new(void) {
    WorkerSettings settings = worker_settings_inherit();
    Harness harness = {executor_new(&settings),
                       .llvm_has_edges = g_getenv("BACKSTOP_LLVM_EDGES") != NULL};
    return g_memdup2(&harness, sizeof harness);
}

static void report_and_abort(const Candidate *candidate) {
    const Result *result = candidate->result;
    const char *report = result->report;
    fprintf(stderr, "backstop: %s: %s\n%s", verdict_name(result->verdict), result->reason,
            report ? report : "");
    abort();
}

static GArray *run_input(Executor *executor, const uint8_t *data, size_t size) {
    g_auto(LLVMContextRef) context = fuzz_program_context();
    FuzzProgram *program =
        fuzz_program_parse(context, (const char *)data, size, &executor->settings.gen, NULL);
    g_autoptr(Candidate) candidate = program ? executor_admit(executor, program) : NULL;
    if (!candidate)
        return NULL;
    executor_run(executor, &candidate, 1);
    if (result_is_fault(candidate->result) && !executor->settings.out)
        report_and_abort(candidate);
    return candidate_is_worth_mutating(candidate) ? g_array_ref(candidate->features) : NULL;
}

bool harness_run(Harness *harness, const uint8_t *data, size_t size, uint8_t *counters,
                 size_t counter_count) {
    g_autoptr(GBytes) input = g_bytes_new(data, size);
    if (!harness->last_input || harness->llvm_has_edges ||
        !g_bytes_equal(input, harness->last_input)) {
        g_clear_pointer(&harness->last_input, g_bytes_unref);
        g_clear_pointer(&harness->last_features, g_array_unref);
        harness->last_input = g_bytes_ref(input);
        harness->last_features = run_input(harness->executor, data, size);
    }
    if (!harness->last_features)
        return false;
    FOR_EACH (unsigned, feature, harness->last_features)
        counters[*feature % counter_count] = 1;
    return true;
}

void harness_trace_llvm(const Harness *harness, const uint8_t *data, size_t size) {
    const WorkerSettings *settings = &harness->executor->settings;
    if (!harness->llvm_has_edges || !g_str_equal(settings->backend, "llvm"))
        return;
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_autoptr(FuzzProgram) program =
        fuzz_program_parse(context, (const char *)data, size, &settings->gen, NULL);
    LLVMTargetMachineRef machine = target_machine_new(&program->flags);
    g_autoptr(LLVMMessage) message = NULL;
    g_auto(LLVMMemoryBufferRef) object = NULL;
    LLVMTargetMachineEmitToMemoryBuffer(machine, program->module, LLVMObjectFile, &message,
                                        &object);
    LLVMDisposeTargetMachine(machine);
}
