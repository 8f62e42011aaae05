#include "fuzz/campaign/compare.h"

#include "backend/llvm/api.h"
#include "fuzz/campaign/batch.h"
#include "fuzz/campaign/faults.h"
#include "fuzz/campaign/sample.h"
#include "reducers/program.h"
#include "support/clock.h"
#include "triage/operations.h"
#include "triage/regression.h"
#include "verify/result/identity.h"

// A batch gets little time, since whatever outlasts it gets the full time by itself.
static const double BATCH_SECONDS = 1, BATCH_SECONDS_PER_INSTRUCTION = 0.001;
// The solver decides most functions at once. It starts with some credit, for the seeds.
static const double SOLVER_TURN_SECONDS = 0.3, SOLVER_CREDIT_SECONDS = 15;
// Once the answer is red, further regressions are reduced in no more than this share of the time.
static const double REDUCING_SHARE = 0.4;
enum { REDUCTION_TIMEOUTS = 4, PLAIN_SIZE = 8 };

static Backend *backend_of(const Executor *executor, Side side) {
    return side == SIDE_OWN ? executor->backend : executor->base;
}

static double short_seconds(LLVMModuleRef module) {
    return BATCH_SECONDS + BATCH_SECONDS_PER_INSTRUCTION * program_size(module);
}

static Compiled compile(Executor *executor, Side side, const CodegenFlags *flags,
                        LLVMModuleRef module) {
    double start = clock_seconds();
    Compiled compiled =
        validate_compile(backend_of(executor, side), flags, module, short_seconds(module));
    executor_count_time(executor, "backend", start);
    return compiled;
}

static PairJob pair_job(const Executor *executor, LLVMModuleRef module,
                        const ValidateOptions *options) {
    return (PairJob){executor->validator,
                     {executor->backend, executor->base},
                     module,
                     options,
                     .compile_seconds = short_seconds(module)};
}

static void count_change(Executor *executor, const Result *result) {
    GateCounts counts = {0};
    gate_count(&counts, result);
    json_auto_t *all = struct_to_json(&GATE_COUNTS_TYPE, &counts);
    const char *key;
    json_t *count;
    json_object_foreach (all, key, count)
        messages_count(&executor->messages, "counts", key, json_integer_value(count));
    if (result->change == CHANGE_FIXED && verdict_named(result->base_verdict) == VERDICT_CRASHED)
        messages_count(&executor->messages, "fixed_crashes", or_empty(result->base_reason), 1);
    else if (result->change == CHANGE_FIXED)
        messages_count(&executor->messages, "fixed_code", "", 1);
}

// Takes `result`.
static void conclude(Executor *executor, Candidate *candidate, Result *result) {
    candidate->result = result;
    candidate->tested = result->verdict;
    if (!candidate->features)
        candidate->features = g_array_new(false, false, sizeof(unsigned));
    if (result->verdict == VERDICT_CRASHED)
        steering_failed(executor->steering, candidate->profile, result_is_hang(result));
    else
        steering_passed(executor->steering, candidate->profile);
    if (result->verdict == VERDICT_UNSUPPORTED)
        messages_count(&executor->messages, "unsupported", result->reason, 1);
    if (!executor->has_counted_ahead)
        count_change(executor, result);
    executor->current = NULL;
    executor_count(executor, result->verdict);
}

// Its own prefix keeps it apart from the findings of a campaign with no base.
static char *name_bucket(const Reduced *reduced) {
    g_autofree char *clause = identity_key(identity_of(reduced->result), SAME_WRONG_VALUE);
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_auto(LLVMModuleRef) module = program_parse(context, reduced->text, NULL);
    g_autofree char *core =
        reduced->size <= PLAIN_SIZE ? operations_describe(module) : g_strdup("");
    g_autofree char *name = g_strconcat("new ", clause, *core ? ", for " : "", core, NULL);
    return g_utf8_make_valid(name, -1);
}

static void send_reduced(Executor *executor, const Reduced *reduced, const char *bucket,
                         const char *origin) {
    g_autoptr(GateItem) item = struct_new(&GATE_ITEM_TYPE);
    *item = (GateItem){GATE_FUZZ, struct_ref(reduced->result), .count = 0};
    regression_describe(item, (Backend *[]){executor->backend, executor->base}, reduced);
    g_autoptr(Finding) finding = reduced_finding(executor->backend, reduced);
    finding_set(finding, KEY_ORIGIN, origin);
    g_autofree char *text = finding_print(finding);
    messages_send(&executor->messages, "finding",
                  json_pack("{s:s, s:i, s:o, s:o}", "bucket", bucket, "instructions", reduced->size,
                            "regression", struct_to_json(&GATE_ITEM_TYPE, item), "text",
                            json_text(text)));
    messages_count(&executor->messages, "repeats", bucket, 1);
}

void compare_send(Executor *executor, const CodegenFlags *flags, LLVMModuleRef module,
                  Result *result) {
    g_auto(Reduced)
        whole = {program_print(module), *flags, struct_ref(result), .size = program_size(module)};
    g_autofree char *bucket = name_bucket(&whole);
    count_change(executor, result);
    executor_count_ahead(executor, result->verdict);
    send_reduced(executor, &whole, bucket, NULL);
    executor_count(executor, result->verdict);
}

static void send_doubt(Executor *executor, const CodegenFlags *flags, LLVMModuleRef module,
                       const Result *result, const char *reason) {
    g_autoptr(Finding) finding = finding_from_result(executor->backend, flags, module, result);
    g_autofree char *text = finding_print(finding);
    faults_send_doubt(executor, text, ".ll", reason);
}

// Reduces and sends a regression, unless it turns out to be none: `result` then says so.
static void submit(Executor *executor, const Candidate *candidate, LLVMModuleRef module,
                   bool is_function, Result *result) {
    const CodegenFlags *flags = &candidate->program->flags;
    double start = clock_seconds(), seconds = executor->settings.timeout_seconds;
    g_autofree char *text = program_print(module);
    Trial trial = {.backend = executor->settings.backend,
                   .base = executor->settings.base,
                   .flags = *flags,
                   .text = text,
                   .hint = result->counterexample,
                   .compile_seconds = validate_compile_seconds(&(ValidateOptions){0}, module),
                   .check_seconds = seconds};
    faults_hold(executor, flags, module, result);
    g_auto(Reduced) reduced =
        regression_reduce(executor->pool, trial, result, start + REDUCTION_TIMEOUTS * seconds);
    if (reduced.result->change != CHANGE_REGRESSED) {
        result->change = CHANGE_SAME;
    } else if (!reduced.finished && !result_is_hang(result) &&
               regression_lacks_base(reduced.result)) {
        // More time might have left only an old fault.
        faults_leave_unsorted(executor);
        result->change = CHANGE_WEAKENED;
    } else if (g_strcmp0(reduced.result->qemu, "disagrees") == 0) {
        send_doubt(executor, flags, module, result, "QEMU disagrees with the model");
        result->verdict = VERDICT_UNKNOWN;
        result->change = CHANGE_SAME;
    } else {
        g_autofree char *bucket = name_bucket(&reduced);
        bool is_alone = module == candidate->program->module;
        if (is_function) {
            count_change(executor, result);
            executor_count_ahead(executor, result->verdict);
        }
        send_reduced(executor, &reduced, bucket, is_alone ? candidate->program->origin : "a batch");
        executor->reducing_seconds += clock_seconds() - start;
        if (is_alone)
            faults_learn_pattern(executor->regressions, candidate, result, reduced.text, bucket);
    }
    faults_release(executor);
}

// Whether it is only counted. That is never so of the first, and so an old fault hides no new one.
static bool goes_unreduced(Executor *executor, const Candidate *candidate, const Result *result) {
    g_autofree char *clause = identity_key(identity_of(result), SAME_WRONG_VALUE);
    const FaultPattern *pattern =
        patterns_match(executor->regressions, clause, candidate->profile.traits);
    if (pattern)
        messages_count(&executor->messages, "repeats", pattern->bucket, 1);
    return pattern ||
           executor->reducing_seconds > REDUCING_SHARE * (clock_seconds() - executor->start);
}

// A function that is wrong on both sides will not reduce to the new fault. Others will show that.
static void drop_second_fault(Result *result) {
    if (result_is_fault(result) && result->verdict == verdict_named(result->base_verdict))
        result->change = CHANGE_SAME;
}

// Judges `function`, or with NULL that `module` compiles, with every care against a false alarm.
static Result *judge(Executor *executor, const Candidate *candidate, LLVMModuleRef module,
                     LLVMValueRef function, const Counterexample *hint) {
    double start = clock_seconds();
    ValidateOptions options = {.flags = candidate->program->flags,
                               .timeout_seconds = executor->settings.timeout_seconds,
                               .unroll = hint ? 0 : TESTING_UNROLL,
                               .test_only = !hint,
                               .terse = true,
                               .hint = hint};
    PairJob job = pair_job(executor, module, &options);
    g_autoptr(Pair) pair = pair_new(&job);
    Result *result = pair_judge(pair, function, "");
    // The base gets the solver before it is called right.
    if (result->change == CHANGE_REGRESSED && result->counterexample && !hint) {
        options.test_only = false;
        options.unroll = 0;
        result = pair_conclude(pair, function, result);
    }
    drop_second_fault(result);
    if (g_strcmp0(result->signature, RARE_CRASH) == 0)
        send_doubt(executor, &options.flags, module, result, RARE_CRASH);
    if (result->change == CHANGE_REGRESSED &&
        (candidate->needs_reducing || !goes_unreduced(executor, candidate, result)))
        submit(executor, candidate, module, function, result);
    executor_count_time(executor, "findings", start);
    return result;
}

static Result *judge_alone(Executor *executor, const Candidate *candidate,
                           const Counterexample *hint) {
    executor->current = candidate->program;
    return judge(executor, candidate, candidate->program->module, candidate->program->function,
                 hint);
}

static bool deserves_solver(const Executor *executor) {
    double share = executor->settings.solver_share;
    return share >= 1 || share * (clock_seconds() - executor->start + SOLVER_CREDIT_SECONDS) >
                             executor->solver_seconds;
}

static Result *check_both(Executor *executor, Pair *pair, ValidateOptions *options,
                          LLVMValueRef function) {
    double start = clock_seconds();
    const ValidateOptions testing = *options;
    Result *own = pair_check(pair, SIDE_OWN, function, "");
    executor_count_time(executor, "testing", start);
    if ((own->verdict == VERDICT_UNKNOWN || own->verdict == VERDICT_BOUNDED) &&
        deserves_solver(executor)) {
        start = clock_seconds();
        options->test_only = false;
        options->unroll = 0;
        if (executor->settings.solver_share < 1)
            options->timeout_seconds = MIN(options->timeout_seconds, SOLVER_TURN_SECONDS);
        struct_replace(&own, pair_check(pair, SIDE_OWN, function, ""));
        *options = testing;
        executor->solver_seconds += executor_count_time(executor, "solver", start);
    }
    if (sample_start(executor, own, options)) {
        sample_finish(executor, &own, pair_check(pair, SIDE_OWN, function, ""), options);
        *options = testing;
    }
    start = clock_seconds();
    own = pair_conclude(pair, function, own);
    executor_count_time(executor, "testing", start);
    return own;
}

static Result *check_member(Executor *executor, Candidate *candidate, Pair *pair,
                            ValidateOptions *options, LLVMValueRef function) {
    if (pair_is_identical(pair, function))
        return pair_judge(pair, function, "");
    executor->current = candidate->program;
    executor_cover(executor, candidate, pair_unit(pair, SIDE_OWN), function);
    Result *result = check_both(executor, pair, options, function);
    drop_second_fault(result);
    // To make sure of it takes five compilations, which a mere repeat is not worth.
    if (result->change != CHANGE_REGRESSED || goes_unreduced(executor, candidate, result))
        return result;
    candidate->needs_reducing = true;
    g_autoptr(Result) found = result;
    bool is_alone = function == candidate->program->function;
    const Counterexample *marked = found->counterexample;
    g_autoptr(Counterexample) hint =
        marked && !is_alone ? batch_unmark(marked) : struct_ref(marked);
    faults_hold(executor, &options->flags, LLVMGetGlobalParent(function), found);
    result = judge_alone(executor, candidate, hint);
    if (!result_is_fault(result) && !is_alone)
        struct_replace(&result,
                       judge(executor, candidate, LLVMGetGlobalParent(function), function, marked));
    faults_release(executor);
    return result;
}

// One side could not compile the batch, and blames this program or has only it. The other side is
// always asked: a signature that both have shown before says nothing of this program.
static Result *check_failure(Executor *executor, Candidate *candidate, Side side,
                             const Compiled *failure) {
    const FuzzProgram *program = candidate->program;
    if (side == SIDE_BASE && !signature_is_hang(failure->signature))
        return judge_alone(executor, candidate, NULL);
    g_auto(Compiled) base = compile(executor, SIDE_BASE, &program->flags, program->module);
    // To make sure that the base hangs would take much of a short campaign, only to count a fix.
    bool is_left_out =
        side == SIDE_BASE ? signature_is_hang(base.signature) : base.status == failure->status;
    Result *result = validate_failure(failure, llvm_name(program->function), "", clock_seconds());
    if (is_left_out) {
        result->declined = base.status == COMPILE_DECLINED;
        result_judge_change(result, result);
        return result;
    }
    bool may_be_new = side == SIDE_OWN && result_is_fault(result);
    if (may_be_new)
        faults_hold(executor, &program->flags, program->module, result);
    struct_replace(&result, judge_alone(executor, candidate, NULL));
    if (may_be_new)
        faults_release(executor);
    return result;
}

static bool run_group(Executor *executor, Candidate **candidates, unsigned count);

// Returns whether any of them crashes by itself.
static bool run_failed_group(Executor *executor, Candidate **candidates, unsigned count, Side side,
                             const Compiled *failure) {
    int blamed = count > 1 ? batch_blamed_program(failure->log, count) : 0;
    if (blamed < 0) {
        bool first = run_group(executor, candidates, count / 2);
        return run_group(executor, candidates + count / 2, count - count / 2) || first;
    }
    conclude(executor, candidates[blamed],
             check_failure(executor, candidates[blamed], side, failure));
    bool crashes = candidates[blamed]->result->verdict == VERDICT_CRASHED;
    // Those after it go first, so that those before it are compiled only once more.
    Candidate *others[BATCH_SIZE];
    for (unsigned i = 0; i + 1 < count; i++)
        others[i] = candidates[(blamed + 1 + i) % count];
    return (count > 1 && run_group(executor, others, count - 1)) || crashes;
}

// The base has crashed on this function of a batch, which the backend has compiled into `unit`.
static Result *check_cure(Executor *executor, Candidate *candidate, Unit *unit,
                          LLVMValueRef function) {
    const FuzzProgram *program = executor->current = candidate->program;
    double start = clock_seconds();
    g_autoptr(Result) own = unit_validate(unit, function, "");
    executor_count_time(executor, "testing", start);
    if (result_is_fault(own))
        return judge_alone(executor, candidate, NULL);
    g_auto(Compiled) alone = compile(executor, SIDE_BASE, &program->flags, program->module);
    if (alone.status != COMPILE_CRASHED || signature_is_hang(alone.signature))
        return judge_alone(executor, candidate, NULL);
    g_autoptr(Result) base = validate_failure(&alone, own->name, "", start);
    result_judge_change(own, base);
    return g_steal_pointer(&own);
}

static int blamed_for_crash(const Compiled *compiled, unsigned count) {
    return compiled->status == COMPILE_CRASHED && !signature_is_hang(compiled->signature)
               ? batch_blamed_program(compiled->log, count)
               : -1;
}

// After a patch that cures a crash, the base dies on most mutants. The backend's one object serves
// for all of them, so only the base compiles again until it gets through.
static bool run_cured_group(Executor *executor, Candidate **candidates, unsigned count,
                            const PairJob *job, int blamed) {
    g_autoptr(Unit) unit = unit_new(executor->validator, executor->backend, job->module,
                                    job->objects[SIDE_OWN], job->options, NULL);
    Candidate *left[BATCH_SIZE];
    LLVMValueRef functions[BATCH_SIZE];
    for (unsigned i = 0; i < count; i++) {
        left[i] = candidates[i];
        functions[i] = batch_function(job->module, left[i]->program, i);
    }
    while (blamed >= 0) {
        conclude(executor, left[blamed],
                 unit ? check_cure(executor, left[blamed], unit, functions[blamed])
                      : judge_alone(executor, left[blamed], NULL));
        left[blamed] = left[--count];
        functions[blamed] = functions[count];
        FuzzProgram *programs[BATCH_SIZE];
        for (unsigned i = 0; i < count; i++)
            programs[i] = left[i]->program;
        g_auto(LLVMModuleRef) batch = count > 1 ? batch_link(programs, count) : NULL;
        if (!batch)
            break;
        g_auto(Compiled) base = compile(executor, SIDE_BASE, &job->options->flags, batch);
        blamed = blamed_for_crash(&base, count);
    }
    return count && run_group(executor, left, count);
}

static bool run_group(Executor *executor, Candidate **candidates, unsigned count) {
    g_assert(count > 0 && count <= BATCH_SIZE);
    FuzzProgram *programs[BATCH_SIZE];
    for (unsigned i = 0; i < count; i++)
        programs[i] = candidates[i]->program;
    g_auto(LLVMModuleRef) batch = count > 1 ? batch_link(programs, count) : NULL;
    if (count > 1 && !batch)
        return run_failed_group(executor, candidates, count, SIDE_OWN, &(Compiled){0});
    ValidateOptions options = {.flags = programs[0]->flags,
                               .timeout_seconds = executor->settings.timeout_seconds,
                               .unroll = TESTING_UNROLL,
                               .test_only = true,
                               .terse = true};
    PairJob job = pair_job(executor, batch ? batch : programs[0]->module, &options);
    g_auto(Compiled) own = compile(executor, SIDE_OWN, &options.flags, job.module);
    if (!own.output) {
        bool crashes = run_failed_group(executor, candidates, count, SIDE_OWN, &own);
        if (batch && !crashes && own.status == COMPILE_CRASHED &&
            !signature_is_hang(own.signature)) {
            g_autoptr(Result) whole = judge(executor, candidates[0], batch, NULL, NULL);
            if (whole->change == CHANGE_REGRESSED)
                count_change(executor, whole);
        }
        return crashes || own.status == COMPILE_CRASHED;
    }
    g_auto(Compiled) base = compile(executor, SIDE_BASE, &options.flags, job.module);
    job.objects[SIDE_OWN] = own.output;
    int blamed = batch ? blamed_for_crash(&base, count) : -1;
    if (blamed >= 0)
        return run_cured_group(executor, candidates, count, &job, blamed);
    if (!base.output)
        return run_failed_group(executor, candidates, count, SIDE_BASE, &base);
    job.objects[SIDE_BASE] = base.output;
    g_autoptr(Pair) pair = pair_new(&job);
    for (unsigned i = 0; i < count; i++)
        conclude(
            executor, candidates[i],
            check_member(executor, candidates[i], pair, &options,
                         batch ? batch_function(batch, programs[i], i) : programs[i]->function));
    return false;
}

void compare_run(Executor *executor, Candidate **candidates, unsigned count) {
    run_group(executor, candidates, count);
}
