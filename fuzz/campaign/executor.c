#include "fuzz/campaign/executor.h"

#include "backend/llvm/api.h"
#include "backend/native/native.h"
#include "fuzz/campaign/batch.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/compare.h"
#include "fuzz/campaign/crash_handler.h"
#include "fuzz/campaign/faults.h"
#include "fuzz/campaign/sample.h"
#include "reducers/program.h"
#include "support/arena.h"
#include "support/clock.h"
#include "verify/solver/certify/certify.h"

// A batch gets little time, since whatever outlasts it gets the full time by itself.
static const double BATCH_SECONDS = 0.5, BATCH_SECONDS_PER_INSTRUCTION = 0.0005;
// The solver decides most functions at once, so short turns decide the most. It takes longer to
// see that a loop is endless.
static const double SOLVER_TURN_SECONDS = 0.15, LOOP_TURN_SECONDS = 0.5;
// Past this much unspent time, it also takes functions that show nothing new.
static const double SOLVER_SAVINGS_SECONDS = 2;

static void recall_buckets(Executor *executor) {
    json_auto_t *record =
        executor->settings.out ? campaign_read(executor->settings.out, NULL) : NULL;
    const char *name;
    json_t *bucket;
    json_object_foreach (json_object_get(record, "buckets"), name, bucket) {
        json_object_set(executor->sizes, name, json_object_get(bucket, "instructions"));
        const json_t *patterns = json_object_get(bucket, "causes");
        for (size_t i = 0; i < json_array_size(patterns); i++)
            patterns_unpack(executor->patterns[BY_TESTS], name, json_array_get(patterns, i));
    }
}

Executor *executor_new(const WorkerSettings *settings) {
    g_autoptr(GError) error = NULL;
    Executor *executor = g_new(Executor, 1);
    *executor = (Executor){.settings = *settings,
                           .messages.channel = settings->channel,
                           .backend = backend_open(settings->backend, &error),
                           .validator = validator_new(),
                           .certifier = certifier_new((CertifyOptions){.is_brief = true}),
                           .coverage = coverage_new(settings->gen.flags.target),
                           .steering = steering_new(),
                           .patterns = {patterns_new(), patterns_new()},
                           .pool = trial_pool_new(1),
                           .signatures = g_hash_table_new(g_str_hash, g_str_equal),
                           .random = {~settings->stream},
                           .sizes = json_object(),
                           .held = json_array(),
                           .start = clock_seconds()};
    if (executor->backend && settings->base) {
        executor->base = backend_open(settings->base, &error);
        executor->regressions = patterns_new();
    }
    if (error)
        messages_fail(&executor->messages, error);
    recall_buckets(executor);
    if (settings->out)
        crash_handler_install(executor);
    return executor;
}

bool executor_is_done(const Executor *executor) {
    return executor->settings.functions && executor->checked >= executor->settings.functions;
}

Candidate *candidate_new(FuzzProgram *program) {
    validate_prepare(program->module);
    Candidate candidate = {program,
                           .profile = {traits_of(program->function), program->flags.level}};
    return g_memdup2(&candidate, sizeof candidate);
}

bool candidate_is_worth_mutating(const Candidate *candidate) {
    Verdict verdict = candidate->tested;
    return verdict == VERDICT_PROVED || verdict == VERDICT_BOUNDED || verdict == VERDICT_UNKNOWN;
}

Candidate *executor_admit(Executor *executor, FuzzProgram *program) {
    g_autoptr(Candidate) candidate = candidate_new(program);
    Outlook outlook = steering_outlook(executor->steering, candidate->profile);
    candidate->risk = outlook.risk;
    if (random_fraction(&executor->random) < outlook.share)
        return g_steal_pointer(&candidate);
    messages_count(&executor->messages, "counts", "steered_away", 1);
    return NULL;
}

void candidate_free(Candidate *candidate) {
    fuzz_program_free(candidate->program);
    g_clear_pointer(&candidate->profile.traits, g_array_unref);
    g_clear_pointer(&candidate->features, g_array_unref);
    struct_unref(candidate->result);
    g_free(candidate);
}

static void count_rule(const char *rule, unsigned count, void *messages) {
    messages_count(messages, "rules", rule, count);
}

void executor_cover(Executor *executor, Candidate *candidate, Unit *unit, LLVMValueRef function) {
    native_take_firings(executor->backend, count_rule, &executor->messages);
    g_autoptr(GPtrArray) opcodes = unit ? unit_opcodes(unit, function) : NULL;
    candidate->features = coverage_features(executor->coverage, candidate->profile.traits, opcodes);
    candidate->is_new = coverage_add(executor->coverage, candidate->features);
    FOR_EACH (unsigned, feature, candidate->features)
        if (*feature < OPCODE_SPACE)
            messages_count(&executor->messages, "opcodes",
                           executor->coverage->opcodes->pdata[*feature], 1);
}

void executor_count_ahead(Executor *executor, Verdict verdict) {
    if (executor->has_counted_ahead)
        return;
    executor->has_counted_ahead = true;
    executor->checked++;
    executor->has_seen_fault |= verdict == VERDICT_REFUTED || verdict == VERDICT_CRASHED;
    messages_count(&executor->messages, "counts", "functions", 1);
    messages_count(&executor->messages, "counts", verdict_name(verdict), 1);
}

void executor_count(Executor *executor, Verdict verdict) {
    executor_count_ahead(executor, verdict);
    executor->has_counted_ahead = false;
    messages_flush(&executor->messages, executor_is_done(executor));
}

double executor_count_time(Executor *executor, const char *key, double start) {
    double seconds = clock_seconds() - start;
    messages_count(&executor->messages, "microseconds", key,
                   (json_int_t)(seconds * G_USEC_PER_SEC));
    return seconds;
}

static void conclude(Executor *executor, Candidate *candidate, LLVMValueRef function,
                     bool by_solver) {
    if (executor->settings.out && result_is_fault(candidate->result)) {
        double start = clock_seconds();
        faults_submit(executor, candidate, function, by_solver);
        executor_count_time(executor, "findings", start);
    }
    if (candidate->result->verdict == VERDICT_UNSUPPORTED)
        messages_count(&executor->messages, "unsupported", candidate->result->reason, 1);
    executor->current = NULL;
    executor_count(executor, candidate->result->verdict);
}

static bool deserves_solver(const Executor *executor, const Candidate *candidate) {
    double share = executor->settings.solver_share;
    double savings = share * (clock_seconds() - executor->start) - executor->solver_seconds;
    return share >= 1 || savings > (candidate->is_new ? 0 : SOLVER_SAVINGS_SECONDS);
}

// Steering never learns from the solver: its turns depend on the clock, and a seed's programs must
// not.
static void check_code(Executor *executor, Candidate *candidate, Unit *unit,
                       ValidateOptions *options, LLVMValueRef function) {
    double start = clock_seconds();
    executor->current = candidate->program;
    executor_cover(executor, candidate, unit, function);
    options->test_only = true;
    options->terse = executor->settings.out;
    options->unroll = TESTING_UNROLL;
    options->timeout_seconds = executor->settings.timeout_seconds;
    candidate->result = unit_validate(unit, function, "");
    executor_count_time(executor, "testing", start);
    Verdict tested = candidate->tested = candidate->result->verdict;
    if (candidate_is_worth_mutating(candidate)) {
        steering_passed(executor->steering, candidate->profile);
        patterns_passed(executor->patterns[BY_TESTS], candidate->profile.traits);
    }
    bool by_solver = (tested == VERDICT_UNKNOWN || tested == VERDICT_BOUNDED) &&
                     deserves_solver(executor, candidate);
    if (by_solver) {
        start = clock_seconds();
        options->test_only = false;
        options->unroll = 0;
        if (executor->settings.solver_share < 1)
            options->timeout_seconds =
                MIN(options->timeout_seconds, program_has_loops(candidate->program->module)
                                                  ? LOOP_TURN_SECONDS
                                                  : SOLVER_TURN_SECONDS);
        struct_replace(&candidate->result, unit_validate(unit, function, ""));
        if (candidate->result->verdict == VERDICT_PROVED)
            patterns_passed(executor->patterns[BY_SOLVER], candidate->profile.traits);
        executor->solver_seconds += executor_count_time(executor, "solver", start);
    }
    if (sample_start(executor, candidate->result, options))
        sample_finish(executor, &candidate->result, unit_validate(unit, function, ""), options);
    conclude(executor, candidate, function, by_solver);
}

static void check_failure(Executor *executor, Candidate *candidate, const Compiled *compiled,
                          LLVMValueRef function) {
    executor_cover(executor, candidate, NULL, function);
    candidate->result = validate_failure(compiled, llvm_name(function), "", clock_seconds());
    candidate->tested = candidate->result->verdict;
    conclude(executor, candidate, function, false);
}

static bool run_group(Executor *executor, Candidate **candidates, unsigned count);

static bool run_halves(Executor *executor, Candidate **candidates, unsigned count) {
    bool first = run_group(executor, candidates, count / 2);
    return run_group(executor, candidates + count / 2, count - count / 2) || first;
}

// A crash that names no function. If neither half has it, it needs the whole batch.
static void bisect_batch(Executor *executor, Candidate **candidates, unsigned count,
                         LLVMModuleRef batch, const Compiled *compiled) {
    ValidateOptions options = {.flags = candidates[0]->program->flags};
    g_autoptr(Result) result = validate_failure(compiled, WHOLE_MODULE, "", clock_seconds());
    faults_hold(executor, &options.flags, batch, result);
    if (!run_halves(executor, candidates, count))
        faults_submit_batch(executor, &options.flags, batch, result);
    faults_release(executor);
}

// Those after the one blamed go first, so that those before it are compiled only once more.
static void run_others(Executor *executor, Candidate **candidates, unsigned count,
                       unsigned blamed) {
    Candidate *others[BATCH_SIZE];
    for (unsigned i = 0; i + 1 < count; i++)
        others[i] = candidates[(blamed + 1 + i) % count];
    run_group(executor, others, count - 1);
}

static LLVMValueRef function_in(LLVMModuleRef batch, Candidate **candidates, unsigned index) {
    const FuzzProgram *program = candidates[index]->program;
    return batch ? batch_function(batch, program, index) : program->function;
}

// Returns whether the backend crashed on any of them.
static bool run_group(Executor *executor, Candidate **candidates, unsigned count) {
    g_assert(count > 0 && count <= BATCH_SIZE);
    FuzzProgram *programs[BATCH_SIZE];
    double seconds = BATCH_SECONDS;
    for (unsigned i = 0; i < count; i++) {
        programs[i] = candidates[i]->program;
        seconds += BATCH_SECONDS_PER_INSTRUCTION * fuzz_program_size(programs[i]);
    }
    g_auto(LLVMModuleRef) batch = count > 1 ? batch_link(programs, count) : NULL;
    if (count > 1 && !batch)
        return run_halves(executor, candidates, count);
    LLVMModuleRef module = batch ? batch : programs[0]->module;
    ValidateOptions options = {.flags = programs[0]->flags};
    double start = clock_seconds();
    g_auto(Compiled) compiled =
        validate_compile(executor->backend, &options.flags, module, seconds);
    executor_count_time(executor, "backend", start);
    g_autoptr(GError) error = NULL;
    g_autoptr(Unit) unit = compiled.status == COMPILE_OK
                               ? unit_new(executor->validator, executor->backend, module,
                                          compiled.output, &options, &error)
                               : NULL;
    if (error)
        compiled =
            (Compiled){COMPILE_DECLINED, compiled.output, .reason = g_strdup(error->message)};
    int blamed = batch ? batch_blamed_program(compiled.log, count) : 0;
    if (unit) {
        for (unsigned i = 0; i < count; i++)
            check_code(executor, candidates[i], unit, &options, function_in(batch, candidates, i));
    } else if (blamed < 0 && compiled.status == COMPILE_CRASHED) {
        bisect_batch(executor, candidates, count, batch, &compiled);
    } else if (blamed < 0) {
        return run_halves(executor, candidates, count);
    } else {
        check_failure(executor, candidates[blamed], &compiled,
                      function_in(batch, candidates, blamed));
        if (batch)
            run_others(executor, candidates, count, blamed);
    }
    return compiled.status == COMPILE_CRASHED;
}

static int by_falling_risk(const void *a, const void *b) {
    double first = (*(Candidate *const *)a)->risk, second = (*(Candidate *const *)b)->risk;
    return (first < second) - (first > second);
}

// A crash wastes the work on the functions before it, so the likeliest to crash go first.
void executor_run(Executor *executor, Candidate **candidates, unsigned count) {
    if (!count)
        return;
    qsort(candidates, count, sizeof *candidates, by_falling_risk);
    if (executor->base)
        compare_run(executor, candidates, count);
    else
        run_group(executor, candidates, count);
}
