#include "fuzz/campaign/judge.h"

#include "backend/llvm/api.h"
#include "fuzz/campaign/batch.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/filing.h"
#include "support/arena.h"
#include "support/clock.h"

// A batch gets little time, since whatever outlasts it gets the full time by itself.
static const double BATCH_SECONDS = 1, BATCH_SECONDS_PER_INSTRUCTION = 0.001;
// The solver decides most functions at once, so short turns decide the most.
static const double SOLVER_TURN_SECONDS = 0.5;
// Past this much unspent time, it also takes functions that show nothing new.
static const double SOLVER_SAVINGS_SECONDS = 2;

static void recall_buckets(Judge *judge) {
    json_auto_t *record = judge->settings.out ? campaign_read(judge->settings.out, NULL) : NULL;
    const char *name;
    json_t *bucket;
    json_object_foreach (json_object_get(record, "buckets"), name, bucket) {
        json_object_set(judge->sizes, name, json_object_get(bucket, "instructions"));
        if (json_object_get(bucket, "trait"))
            steering_prefer(judge->steering, json_integer_value(json_object_get(bucket, "trait")));
    }
}

Judge *judge_new(const WorkerSettings *settings) {
    g_autoptr(GError) error = NULL;
    Judge *judge = g_new(Judge, 1);
    *judge = (Judge){.settings = *settings,
                     .outbox.channel = settings->channel,
                     .backend = backend_open(settings->backend, &error),
                     .validator = validator_new(),
                     .coverage = coverage_new(settings->gen.flags.target),
                     .steering = steering_new(),
                     .random = {~settings->stream},
                     .sizes = json_object(),
                     .start = clock_seconds()};
    if (!judge->backend)
        outbox_give_up(&judge->outbox, error);
    recall_buckets(judge);
    return judge;
}

bool judge_is_done(const Judge *judge) {
    return judge->settings.functions && judge->judged >= judge->settings.functions;
}

Trial *judge_admit(Judge *judge, Specimen *specimen) {
    validate_prepare(specimen->module);
    g_autoptr(Trial) trial = g_new0(Trial, 1);
    trial->specimen = specimen;
    trial->profile = (Profile){traits_of(specimen->function), specimen->flags.level};
    Outlook outlook = steering_outlook(judge->steering, trial->profile);
    trial->risk = outlook.risk;
    if (random_fraction(&judge->random) < outlook.share)
        return g_steal_pointer(&trial);
    outbox_count(&judge->outbox, "counts", "steered_away", 1);
    return NULL;
}

void trial_free(Trial *trial) {
    specimen_free(trial->specimen);
    g_clear_pointer(&trial->profile.traits, g_array_unref);
    g_clear_pointer(&trial->features, g_array_unref);
    json_decref(trial->result);
    g_free(trial);
}

void judge_cover(Judge *judge, Trial *trial, Unit *unit, LLVMValueRef function) {
    g_autoptr(GPtrArray) opcodes = unit ? unit_opcodes(unit, function) : NULL;
    trial->features = coverage_features(judge->coverage, trial->profile.traits, opcodes);
    trial->is_new = coverage_add(judge->coverage, trial->features);
    FOR_EACH (unsigned, feature, trial->features)
        if (*feature < OPCODE_SPACE)
            outbox_count(&judge->outbox, "opcodes", judge->coverage->opcodes->pdata[*feature], 1);
}

void judge_count(Judge *judge, Verdict verdict) {
    judge->judged++;
    outbox_count(&judge->outbox, "counts", "functions", 1);
    outbox_count(&judge->outbox, "counts", verdict_name(verdict), 1);
    outbox_flush(&judge->outbox, judge_is_done(judge));
}

static double count_time(Judge *judge, const char *key, double start) {
    double seconds = clock_seconds() - start;
    outbox_count(&judge->outbox, "microseconds", key, (json_int_t)(seconds * G_USEC_PER_SEC));
    return seconds;
}

void judge_time_backend(Judge *judge, double start) {
    count_time(judge, "backend", start);
}

static void conclude(Judge *judge, Trial *trial, LLVMValueRef function, bool by_solver) {
    Verdict verdict = result_verdict(trial->result);
    if (verdict_exit_status(verdict) == EXIT_FAULT) {
        double start = clock_seconds();
        filing_submit(judge, trial, function, by_solver);
        count_time(judge, "findings", start);
    } else if (!by_solver && verdict != VERDICT_UNSUPPORTED && verdict != VERDICT_VACUOUS) {
        steering_passed(judge->steering, trial->profile);
    }
    if (result_verdict(trial->result) == VERDICT_UNSUPPORTED)
        outbox_count(&judge->outbox, "unsupported", result_text(trial->result, "reason"), 1);
    judge_count(judge, result_verdict(trial->result));
}

static bool deserves_solver(const Judge *judge, const Trial *trial) {
    double share = judge->settings.solver_share;
    double savings = share * (clock_seconds() - judge->start) - judge->solver_seconds;
    return share >= 1 || savings > (trial->is_new ? 0 : SOLVER_SAVINGS_SECONDS);
}

// Steering never learns from the solver: its turns depend on the clock, and a seed's programs must
// not.
static void judge_code(Judge *judge, Trial *trial, Unit *unit, ValidateOptions *options,
                       LLVMValueRef function) {
    double start = clock_seconds();
    judge_cover(judge, trial, unit, function);
    options->test_only = true;
    options->timeout_seconds = judge->settings.timeout_seconds;
    trial->result = unit_validate(unit, function, "");
    count_time(judge, "testing", start);
    bool by_solver =
        result_verdict(trial->result) == VERDICT_UNKNOWN && deserves_solver(judge, trial);
    if (by_solver) {
        steering_passed(judge->steering, trial->profile);
        start = clock_seconds();
        options->test_only = false;
        if (judge->settings.solver_share < 1)
            options->timeout_seconds = MIN(options->timeout_seconds, SOLVER_TURN_SECONDS);
        json_decref(trial->result);
        trial->result = unit_validate(unit, function, "");
        judge->solver_seconds += count_time(judge, "solver", start);
    }
    conclude(judge, trial, function, by_solver);
}

static void judge_failure(Judge *judge, Trial *trial, const Compiled *compiled,
                          LLVMValueRef function) {
    ValidateOptions options = {.flags = trial->specimen->flags};
    judge_cover(judge, trial, NULL, function);
    trial->result = validate_failure(compiled, llvm_name(function), &options, "", clock_seconds());
    conclude(judge, trial, function, false);
}

static void judge_group(Judge *judge, Trial **trials, unsigned count);

static void judge_halves(Judge *judge, Trial **trials, unsigned count) {
    judge_group(judge, trials, count / 2);
    judge_group(judge, trials + count / 2, count - count / 2);
}

// Those after the culprit go first, so that those before it are compiled only once more.
static void judge_others(Judge *judge, Trial **trials, unsigned count, unsigned culprit) {
    g_autofree Trial **others = g_new(Trial *, count);
    for (unsigned i = 0; i + 1 < count; i++)
        others[i] = trials[(culprit + 1 + i) % count];
    judge_group(judge, others, count - 1);
}

static LLVMValueRef function_in(LLVMModuleRef batch, Trial **trials, unsigned index) {
    const Specimen *specimen = trials[index]->specimen;
    return batch ? batch_function(batch, specimen, index) : specimen->function;
}

static void judge_group(Judge *judge, Trial **trials, unsigned count) {
    g_autofree Specimen **specimens = g_new(Specimen *, count);
    double seconds = BATCH_SECONDS;
    for (unsigned i = 0; i < count; i++) {
        specimens[i] = trials[i]->specimen;
        seconds += BATCH_SECONDS_PER_INSTRUCTION * specimen_size(specimens[i]);
    }
    g_auto(LLVMModuleRef) batch = count > 1 ? batch_link(specimens, count) : NULL;
    if (count > 1 && !batch) {
        judge_halves(judge, trials, count);
        return;
    }
    LLVMModuleRef module = batch ? batch : specimens[0]->module;
    ValidateOptions options = {.flags = specimens[0]->flags};
    double start = clock_seconds();
    g_auto(Compiled) compiled =
        backend_compile(judge->backend, &options.flags, module, OUTPUT_OBJECT, seconds);
    judge_time_backend(judge, start);
    g_autoptr(GError) error = NULL;
    g_autoptr(Unit) unit =
        compiled.status == COMPILE_OK
            ? unit_new(judge->validator, module, compiled.output, &options, &error)
            : NULL;
    if (error)
        compiled =
            (Compiled){COMPILE_DECLINED, compiled.output, .reason = g_strdup(error->message)};
    int culprit = batch ? batch_culprit(compiled.log, count) : 0;
    if (unit) {
        for (unsigned i = 0; i < count; i++)
            judge_code(judge, trials[i], unit, &options, function_in(batch, trials, i));
    } else if (culprit < 0) {
        judge_halves(judge, trials, count);
    } else {
        judge_failure(judge, trials[culprit], &compiled, function_in(batch, trials, culprit));
        if (batch)
            judge_others(judge, trials, count, culprit);
    }
}

static int by_falling_risk(const void *a, const void *b) {
    double first = (*(Trial *const *)a)->risk, second = (*(Trial *const *)b)->risk;
    return (first < second) - (first > second);
}

// A crash wastes the work on the functions before it, so the likeliest to crash go first.
void judge_trials(Judge *judge, Trial **trials, unsigned count) {
    if (!count)
        return;
    qsort(trials, count, sizeof *trials, by_falling_risk);
    judge_group(judge, trials, count);
}
