#include "triage/regression.h"

#include "backend/llvm/api.h"
#include "reducers/program.h"
#include "support/clock.h"

enum { MAX_EXPLAINED = 3, MAX_REDUCED_SIZE = 400 };
static const double EXPLAIN_SECONDS = 10, LISTING_SECONDS = 15;

static Reduced unreduced(const Trial *trial, Result *result) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, trial->text, NULL);
    return (Reduced){g_strdup(trial->text), trial->flags, struct_ref(result),
                     .size = program_size(module)};
}

bool regression_lacks_base(const Result *result) {
    Verdict before = verdict_named(result->base_verdict);
    return before == VERDICT_CRASHED || before == VERDICT_UNSUPPORTED;
}

Reduced regression_reduce(TrialPool *pool, Trial trial, Result *result, double deadline) {
    // Each step of a hang takes a whole time limit.
    if (result_is_hang(result))
        return unreduced(&trial, result);
    // Where the base gives no code, the patch may only have uncovered an old fault. Nothing then
    // holds the reduction, so that the old fault can show.
    bool has_no_code = regression_lacks_base(result);
    ReduceJob job = {pool, trial, result, .any_clause = true, .deadline = deadline};
    job.trial.base = has_no_code ? NULL : trial.base;
    g_auto(Reduced) reduced = reduce(&job);

    Trial last = trial;
    last.text = reduced.text;
    last.flags = reduced.flags;
    last.function = reduced.result->verdict == VERDICT_REFUTED ? reduced.result->name : NULL;
    last.hint = reduced.result->counterexample;
    last.effort = EFFORT_SOLVE;
    last.judges_change = last.confirm = true;
    g_autoptr(Result) judged = trial_pool_run(pool, &last);
    // The base's code for what is left is the very same, and so has the fault too.
    if (has_no_code && judged->verdict == VERDICT_IDENTICAL) {
        struct_replace(&judged, struct_copy(reduced.result));
        result_judge_change(judged, judged);
    }
    if (!result_is_fault(judged) || (judged->change != CHANGE_REGRESSED && !has_no_code))
        return unreduced(&trial, result);
    return (Reduced){g_steal_pointer(&reduced.text), reduced.flags, g_steal_pointer(&judged),
                     .size = reduced.size, .finished = reduced.finished};
}

void regression_describe(GateItem *item, Backend *const backends[SIDES], const Reduced *reduced) {
    g_autoptr(Finding) finding = reduced_finding(backends[SIDE_OWN], reduced);
    g_autofree char *flags = flags_text(&reduced->flags);
    text_set(&item->input, finding->ir);
    text_set(&item->flags, flags);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, reduced->text, NULL);
    const char **listings[SIDES] = {&item->listing, &item->base_listing};
    const Verdict verdicts[SIDES] = {reduced->result->verdict,
                                     verdict_named(reduced->result->base_verdict)};
    for (Side side = 0; side < SIDES; side++) {
        g_autofree char *text =
            verdicts[side] == VERDICT_CRASHED
                ? NULL
                : trial_listing(backends[side], &reduced->flags, module, LISTING_SECONDS);
        text_set(listings[side], text);
    }
}

static void explain(GateItem *item, const Setup *setup, Backend *const backends[SIDES],
                    TrialPool *pool, double deadline) {
    const Result *found = item->result;
    bool is_function = *found->name && !g_str_equal(found->name, WHOLE_MODULE);
    g_auto(TestCase) test_case = {0};
    if (!test_case_read(&test_case, setup, found->location, is_function ? found->name : NULL, NULL))
        return;
    Trial trial = test_case.trial;
    trial.base = setup->base;
    trial.hint = found->counterexample;
    g_auto(Reduced) reduced = test_case.size <= MAX_REDUCED_SIZE && clock_seconds() < deadline
                                  ? regression_reduce(pool, trial, item->result, deadline)
                                  : unreduced(&trial, item->result);
    if (reduced.result->change != CHANGE_REGRESSED) {
        reduced_clear(&reduced);
        reduced = unreduced(&trial, item->result);
    }
    regression_describe(item, backends, &reduced);
    Result *shown = struct_copy(reduced.result);
    text_set(&shown->name, found->name);
    text_set(&shown->location, found->location);
    text_set(&shown->command, found->command);
    struct_replace(&item->result, shown);
}

void regressions_explain(Gate *gate, const Setup *setup, double deadline) {
    if (!list_length(gate->regressed))
        return;
    g_autoptr(Backend) own = backend_open(setup->backend, NULL);
    g_autoptr(Backend) base = backend_open(setup->base, NULL);
    g_autoptr(TrialPool) pool = trial_pool_new(MAX(setup->jobs, 1));
    unsigned count = 0;
    FOR_EACH_ITEM (GateItem, item, gate->regressed)
        if (own && base && item->stage != GATE_PROVE && !item->input && count++ < MAX_EXPLAINED)
            explain(item, setup, (Backend *[]){own, base}, pool,
                    MIN(deadline, clock_seconds() + EXPLAIN_SECONDS));
}

Backend *base_open(const char *name, const CodegenFlags *flags, GError **error) {
    CodegenFlags resolved = *flags;
    if (!codegen_resolve(&resolved, NULL, error))
        return NULL;
    g_autoptr(Backend) base = backend_open(name, error);
    bool is_chosen = flags->target || flags->triple || flags->cpu || flags->features;
    if (base && (!is_chosen || backend_accepts(base, &resolved, error)))
        return g_steal_pointer(&base);
    g_prefix_error(error, "--base: ");
    return NULL;
}

static void name_backend(const char **label, const char *name, const Backend *backend) {
    if (g_str_equal(name, "llvm") || g_str_equal(name, "native"))
        text_set(label, backend_version(backend));
    else
        text_format(label, "%s (%s)", name, backend_version(backend));
}

void gate_name_backends(Gate *gate, const char *const names[SIDES],
                        Backend *const backends[SIDES]) {
    name_backend(&gate->backend, names[SIDE_OWN], backends[SIDE_OWN]);
    name_backend(&gate->base, names[SIDE_BASE], backends[SIDE_BASE]);
}
