#include "fuzz/campaign/judge.h"

#include "backend/llvm/api.h"
#include "backend/native/native.h"
#include "fuzz/campaign/autopsy.h"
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

// Concrete runs go further into a loop, for much less.
enum { TESTING_UNROLL = 1 };

static void recall_buckets(Judge *judge) {
    json_auto_t *record = judge->settings.out ? campaign_read(judge->settings.out, NULL) : NULL;
    const char *name;
    json_t *bucket;
    json_object_foreach (json_object_get(record, "buckets"), name, bucket) {
        json_object_set(judge->sizes, name, json_object_get(bucket, "instructions"));
        const json_t *causes = json_object_get(bucket, "causes");
        for (size_t i = 0; i < json_array_size(causes); i++)
            causes_unpack(judge->causes[BY_TESTS], name, json_array_get(causes, i));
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
                     .causes = {causes_new(), causes_new()},
                     .jury = jury_new(1),
                     .signatures = g_hash_table_new(g_str_hash, g_str_equal),
                     .random = {~settings->stream},
                     .sizes = json_object(),
                     .held = json_array(),
                     .start = clock_seconds()};
    if (!judge->backend)
        outbox_give_up(&judge->outbox, error);
    recall_buckets(judge);
    if (settings->out)
        autopsy_arrange(judge);
    return judge;
}

bool judge_is_done(const Judge *judge) {
    return judge->settings.functions && judge->judged >= judge->settings.functions;
}

Candidate *candidate_new(Specimen *specimen) {
    validate_prepare(specimen->module);
    Candidate candidate = {specimen,
                           .profile = {traits_of(specimen->function), specimen->flags.level}};
    return g_memdup2(&candidate, sizeof candidate);
}

bool candidate_is_fertile(const Candidate *candidate) {
    Verdict verdict = candidate->tested;
    return verdict == VERDICT_PROVED || verdict == VERDICT_BOUNDED || verdict == VERDICT_UNKNOWN;
}

Candidate *judge_admit(Judge *judge, Specimen *specimen) {
    g_autoptr(Candidate) candidate = candidate_new(specimen);
    Outlook outlook = steering_outlook(judge->steering, candidate->profile);
    candidate->risk = outlook.risk;
    if (random_fraction(&judge->random) < outlook.share)
        return g_steal_pointer(&candidate);
    outbox_count(&judge->outbox, "counts", "steered_away", 1);
    return NULL;
}

void candidate_free(Candidate *candidate) {
    specimen_free(candidate->specimen);
    g_clear_pointer(&candidate->profile.traits, g_array_unref);
    g_clear_pointer(&candidate->features, g_array_unref);
    json_decref(candidate->result);
    g_free(candidate);
}

static void count_rule(const char *rule, unsigned count, void *outbox) {
    outbox_count(outbox, "rules", rule, count);
}

void judge_cover(Judge *judge, Candidate *candidate, Unit *unit, LLVMValueRef function) {
    native_take_firings(judge->backend, count_rule, &judge->outbox);
    g_autoptr(GPtrArray) opcodes = unit ? unit_opcodes(unit, function) : NULL;
    candidate->features = coverage_features(judge->coverage, candidate->profile.traits, opcodes);
    candidate->is_new = coverage_add(judge->coverage, candidate->features);
    FOR_EACH (unsigned, feature, candidate->features)
        if (*feature < OPCODE_SPACE)
            outbox_count(&judge->outbox, "opcodes", judge->coverage->opcodes->pdata[*feature], 1);
}

void judge_count(Judge *judge, Verdict verdict) {
    judge->judged++;
    judge->has_seen_fault |= verdict == VERDICT_REFUTED || verdict == VERDICT_CRASHED;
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

static void conclude(Judge *judge, Candidate *candidate, LLVMValueRef function, bool by_solver) {
    if (judge->settings.out && result_is_fault(candidate->result)) {
        double start = clock_seconds();
        filing_submit(judge, candidate, function, by_solver);
        count_time(judge, "findings", start);
    }
    if (result_verdict(candidate->result) == VERDICT_UNSUPPORTED)
        outbox_count(&judge->outbox, "unsupported", result_text(candidate->result, "reason"), 1);
    judge->current = NULL;
    judge_count(judge, result_verdict(candidate->result));
}

static bool deserves_solver(const Judge *judge, const Candidate *candidate) {
    double share = judge->settings.solver_share;
    double savings = share * (clock_seconds() - judge->start) - judge->solver_seconds;
    return share >= 1 || savings > (candidate->is_new ? 0 : SOLVER_SAVINGS_SECONDS);
}

// Steering never learns from the solver: its turns depend on the clock, and a seed's programs must
// not.
static void judge_code(Judge *judge, Candidate *candidate, Unit *unit, ValidateOptions *options,
                       LLVMValueRef function) {
    double start = clock_seconds();
    judge->current = candidate->specimen;
    judge_cover(judge, candidate, unit, function);
    options->test_only = true;
    options->terse = judge->settings.out;
    options->unroll = TESTING_UNROLL;
    options->timeout_seconds = judge->settings.timeout_seconds;
    candidate->result = unit_validate(unit, function, "");
    count_time(judge, "testing", start);
    Verdict tested = candidate->tested = result_verdict(candidate->result);
    if (candidate_is_fertile(candidate)) {
        steering_passed(judge->steering, candidate->profile);
        causes_passed(judge->causes[BY_TESTS], candidate->profile.traits);
    }
    bool by_solver = (tested == VERDICT_UNKNOWN || tested == VERDICT_BOUNDED) &&
                     deserves_solver(judge, candidate);
    if (by_solver) {
        start = clock_seconds();
        options->test_only = false;
        options->unroll = 0;
        if (judge->settings.solver_share < 1)
            options->timeout_seconds = MIN(options->timeout_seconds, SOLVER_TURN_SECONDS);
        json_decref(candidate->result);
        candidate->result = unit_validate(unit, function, "");
        if (result_verdict(candidate->result) == VERDICT_PROVED)
            causes_passed(judge->causes[BY_SOLVER], candidate->profile.traits);
        judge->solver_seconds += count_time(judge, "solver", start);
    }
    conclude(judge, candidate, function, by_solver);
}

static void judge_failure(Judge *judge, Candidate *candidate, const Compiled *compiled,
                          LLVMValueRef function) {
    ValidateOptions options = {.flags = candidate->specimen->flags};
    judge_cover(judge, candidate, NULL, function);
    candidate->result =
        validate_failure(compiled, llvm_name(function), &options, "", clock_seconds());
    candidate->tested = result_verdict(candidate->result);
    conclude(judge, candidate, function, false);
}

static bool judge_group(Judge *judge, Candidate **candidates, unsigned count);

static bool judge_halves(Judge *judge, Candidate **candidates, unsigned count) {
    bool first = judge_group(judge, candidates, count / 2);
    return judge_group(judge, candidates + count / 2, count - count / 2) || first;
}

// A crash that names no function. If neither half has it, it needs the whole batch.
static void find_culprit(Judge *judge, Candidate **candidates, unsigned count, LLVMModuleRef batch,
                         const Compiled *compiled) {
    ValidateOptions options = {.flags = candidates[0]->specimen->flags};
    json_auto_t *result = validate_failure(compiled, WHOLE_MODULE, &options, "", clock_seconds());
    filing_hold(judge, &options.flags, batch, result);
    if (!judge_halves(judge, candidates, count))
        filing_submit_batch(judge, &options.flags, batch, result);
    filing_release(judge);
}

// Those after the culprit go first, so that those before it are compiled only once more.
static void judge_others(Judge *judge, Candidate **candidates, unsigned count, unsigned culprit) {
    Candidate *others[BATCH_SIZE];
    for (unsigned i = 0; i + 1 < count; i++)
        others[i] = candidates[(culprit + 1 + i) % count];
    judge_group(judge, others, count - 1);
}

static LLVMValueRef function_in(LLVMModuleRef batch, Candidate **candidates, unsigned index) {
    const Specimen *specimen = candidates[index]->specimen;
    return batch ? batch_function(batch, specimen, index) : specimen->function;
}

// Returns whether the backend crashed on any of them.
static bool judge_group(Judge *judge, Candidate **candidates, unsigned count) {
    g_assert(count > 0 && count <= BATCH_SIZE);
    Specimen *specimens[BATCH_SIZE];
    double seconds = BATCH_SECONDS;
    for (unsigned i = 0; i < count; i++) {
        specimens[i] = candidates[i]->specimen;
        seconds += BATCH_SECONDS_PER_INSTRUCTION * specimen_size(specimens[i]);
    }
    g_auto(LLVMModuleRef) batch = count > 1 ? batch_link(specimens, count) : NULL;
    if (count > 1 && !batch)
        return judge_halves(judge, candidates, count);
    LLVMModuleRef module = batch ? batch : specimens[0]->module;
    ValidateOptions options = {.flags = specimens[0]->flags};
    double start = clock_seconds();
    g_auto(Compiled) compiled = validate_compile(judge->backend, &options.flags, module, seconds);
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
            judge_code(judge, candidates[i], unit, &options, function_in(batch, candidates, i));
    } else if (culprit < 0 && compiled.status == COMPILE_CRASHED) {
        find_culprit(judge, candidates, count, batch, &compiled);
    } else if (culprit < 0) {
        return judge_halves(judge, candidates, count);
    } else {
        judge_failure(judge, candidates[culprit], &compiled,
                      function_in(batch, candidates, culprit));
        if (batch)
            judge_others(judge, candidates, count, culprit);
    }
    return compiled.status == COMPILE_CRASHED;
}

static int by_falling_risk(const void *a, const void *b) {
    double first = (*(Candidate *const *)a)->risk, second = (*(Candidate *const *)b)->risk;
    return (first < second) - (first > second);
}

// A crash wastes the work on the functions before it, so the likeliest to crash go first.
void judge_batch(Judge *judge, Candidate **candidates, unsigned count) {
    if (!count)
        return;
    qsort(candidates, count, sizeof *candidates, by_falling_risk);
    judge_group(judge, candidates, count);
}
