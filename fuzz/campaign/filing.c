#include "fuzz/campaign/filing.h"

#include "backend/llvm/api.h"
#include "fuzz/campaign/batch.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/sorting.h"
#include "reducers/likeness.h"
#include "reducers/program.h"
#include "reducers/reduce.h"
#include "support/clock.h"

static const double ONE_PASS_SECONDS = 3;

static bool is_smallest(const Judge *judge, const char *bucket, unsigned size) {
    const json_t *smallest = json_object_get(judge->sizes, bucket);
    return !smallest || size < json_integer_value(smallest);
}

static void count_repeat(Judge *judge, const char *bucket) {
    outbox_count(&judge->outbox, "repeats", bucket, 1);
}

void filing_send(Judge *judge, Finding *finding, json_t *result, const char *bucket,
                 unsigned size) {
    if (is_smallest(judge, bucket, size)) {
        json_object_set_new(judge->sizes, bucket, json_integer(size));
        g_autofree char *text = finding_print(finding);
        outbox_send(&judge->outbox, "finding",
                    json_pack("{s:s, s:i, s:O, s:o}", "bucket", bucket, "instructions", size,
                              "result", result, "text", json_text(text)));
    }
    count_repeat(judge, bucket);
}

void filing_doubt(Judge *judge, const char *text, const char *suffix, const char *reason) {
    outbox_send(&judge->outbox, "doubt",
                json_pack("{s:o, s:s, s:o}", "text", json_text(text), "suffix", suffix, "reason",
                          json_text(reason)));
}

static json_t *latest_held(const Judge *judge) {
    size_t count = json_array_size(judge->held);
    return count ? json_incref(json_array_get(judge->held, count - 1)) : json_null();
}

void filing_hold(Judge *judge, const CodegenFlags *flags, LLVMModuleRef module,
                 const json_t *result) {
    g_autoptr(Finding) finding = finding_from_result(judge->backend, flags, module, result);
    // So far it is only slow, and must not get the short time limit of a known hang.
    bool is_certain = !result_is_hang(result);
    if (!is_certain)
        finding_set(finding, "signature", NULL);
    g_autofree char *text = finding_print(finding);
    json_array_append_new(judge->held,
                          json_pack("{s:o, s:s, s:O, s:b}", "text", json_text(text), "suffix",
                                    ".ll", "reason", json_object_get(result, "signature"),
                                    "certain", is_certain));
    outbox_send(&judge->outbox, "held", latest_held(judge));
}

void filing_release(Judge *judge) {
    json_array_remove(judge->held, json_array_size(judge->held) - 1);
    outbox_send(&judge->outbox, "held", latest_held(judge));
}

void filing_leave_unsorted(Judge *judge) {
    outbox_send(&judge->outbox, "unsorted", latest_held(judge));
}

static bool has_bucket(const Judge *judge, const json_t *result) {
    g_autofree char *bucket = failure_identity(result);
    return json_object_get(judge->sizes, bucket);
}

// The whole wait would take much of a short campaign. It is spared where the backend is caught in
// the same pass for a second time, or the hang has a finding already.
static Compiled compile_again(Judge *judge, const CodegenFlags *flags, LLVMModuleRef module,
                              const json_t *earlier) {
    bool is_known = has_bucket(judge, earlier);
    if (result_is_hang(earlier) && (is_known || strchr(result_text(earlier, "signature"), ','))) {
        double seconds = is_known ? reduce_hang_seconds(program_size(module))
                                  : MAX(judge->settings.timeout_seconds, ONE_PASS_SECONDS) +
                                        validate_size_seconds(module);
        Compiled brief = validate_compile(judge->backend, flags, module, seconds);
        if (brief.status != COMPILE_CRASHED ||
            g_str_equal(brief.signature, result_text(earlier, "signature")))
            return brief;
        compiled_clear(&brief);
    }
    ValidateOptions options = {.timeout_seconds = judge->settings.timeout_seconds};
    return validate_compile(judge->backend, flags, module,
                            validate_compile_seconds(&options, module));
}

// Compiles the whole module of `function` afresh, with all the time that it may need.
static json_t *check_again(Judge *judge, const Candidate *candidate, LLVMValueRef function) {
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    json_t *found = json_object_get(candidate->result, "counterexample");
    bool is_alone = function == candidate->specimen->function;
    json_auto_t *hint = found && is_alone ? batch_unmark(found) : json_incref(found);
    ValidateOptions options = {.flags = candidate->specimen->flags,
                               .timeout_seconds = judge->settings.timeout_seconds,
                               .test_only = result_verdict(candidate->result) == VERDICT_CRASHED,
                               .terse = true,
                               .hint = hint};
    g_auto(Compiled) compiled = compile_again(judge, &options.flags, module, candidate->result);
    if (compiled.status != COMPILE_OK)
        return validate_failure(&compiled, llvm_name(function), &options, "", clock_seconds());
    g_autoptr(Unit) unit = unit_new(judge->validator, module, compiled.output, &options, NULL);
    return unit ? unit_validate(unit, function, "")
                : result_new(llvm_name(function), "", VERDICT_UNKNOWN);
}

// Returns the module that shows the fault: by preference the candidate's own, else its batch.
static LLVMModuleRef reproduce(Judge *judge, Candidate *candidate, LLVMValueRef in_batch) {
    LLVMValueRef function = candidate->specimen->function;
    json_t *result = check_again(judge, candidate, function);
    if (!result_is_fault(result) && in_batch != function && !result_is_hang(candidate->result)) {
        json_decref(result);
        result = check_again(judge, candidate, function = in_batch);
    }
    json_decref(candidate->result);
    candidate->result = result;
    return result_is_fault(result) ? LLVMGetGlobalParent(function) : NULL;
}

static void blame(Judge *judge, const Candidate *candidate, const Cause *cause) {
    if (cause)
        steering_failed(judge->steering, (Profile){cause->traits, candidate->profile.level}, false);
}

static void learn(Judge *judge, const Candidate *candidate, const Finding *reduced,
                  const char *bucket, bool by_solver) {
    g_autofree char *text = finding_print(reduced), *clause = sorting_clause(candidate->result);
    g_auto(LLVMContextRef) context = specimen_context();
    g_autoptr(Specimen) core = specimen_parse(context, text, strlen(text), &(GenOptions){0}, NULL);
    if (!core)
        return;
    g_autoptr(GArray) traits = traits_of(core->function);
    const Cause *cause =
        causes_learn(judge->causes[by_solver], bucket, clause, candidate->profile.traits, traits);
    if (!cause || by_solver)
        return;
    blame(judge, candidate, cause);
    outbox_send(&judge->outbox, "cause",
                json_pack("{s:s, s:o}", "bucket", bucket, "cause", cause_pack(cause)));
}

// A hang is too slow to reduce here, and a failed selection names its cause.
static bool needs_reducing(const json_t *result) {
    const char *signature = result_text(result, "signature");
    return !result_is_hang(result) && !(signature && g_str_has_prefix(signature, "Cannot select"));
}

static void file_reduced(Judge *judge, Candidate *candidate, LLVMModuleRef module, bool by_solver) {
    g_autoptr(Finding) whole =
        finding_from_result(judge->backend, &candidate->specimen->flags, module, candidate->result);
    g_auto(Sorted) sorted = {0};
    if (!sorting_sort(judge, whole, candidate->result, &sorted, NULL)) {
        filing_leave_unsorted(judge);
        return;
    }
    if (g_strcmp0(result_text(sorted.result, "qemu"), "disagrees") == 0) {
        g_autofree char *text = finding_print(sorted.finding);
        filing_doubt(judge, text, ".ll", "QEMU disagrees with the model");
        result_set(candidate->result, "verdict", "%s", verdict_name(VERDICT_UNKNOWN));
        return;
    }
    if (g_str_has_suffix(sorted.bucket, SLOW_TO_REDUCE) &&
        json_object_get(judge->sizes, sorted.bucket))
        filing_leave_unsorted(judge);
    finding_set(sorted.finding, "origin", candidate->specimen->origin);
    filing_send(judge, sorted.finding, sorted.result, sorted.bucket, sorted.size);
    learn(judge, candidate, sorted.finding, sorted.bucket, by_solver);
}

static void file_as_found(Judge *judge, Candidate *candidate, LLVMModuleRef module) {
    const Specimen *specimen = candidate->specimen;
    g_autoptr(Finding) finding =
        finding_from_result(judge->backend, &specimen->flags, module, candidate->result);
    bool is_alone = module == specimen->module;
    finding_set(finding, "origin", is_alone ? specimen->origin : "a batch");
    g_autofree char *bucket = failure_identity(candidate->result);
    filing_send(judge, finding, candidate->result, bucket,
                specimen_size(specimen) * (is_alone ? 1 : BATCH_SIZE));
}

static bool has_known_cause(Judge *judge, const Candidate *candidate, bool by_solver) {
    g_autofree char *clause = sorting_clause(candidate->result);
    const Cause *cause =
        causes_explain(judge->causes[by_solver], clause, candidate->profile.traits);
    if (!cause)
        return false;
    count_repeat(judge, cause->bucket);
    if (!by_solver)
        blame(judge, candidate, cause);
    return true;
}

static bool has_known_signature(Judge *judge, const Candidate *candidate) {
    // A batch may run out of time on a busy machine, so a hang is no lesson until it is certain.
    if (result_is_hang(candidate->result))
        return false;
    steering_failed(judge->steering, candidate->profile, false);
    g_autofree char *bucket = failure_identity(candidate->result);
    if (is_smallest(judge, bucket, specimen_size(candidate->specimen)))
        return false;
    count_repeat(judge, bucket);
    return true;
}

// False if it does not fail again.
static bool file(Judge *judge, Candidate *candidate, LLVMValueRef function, bool by_solver) {
    LLVMModuleRef module = reproduce(judge, candidate, function);
    if (!module)
        return false;
    if (needs_reducing(candidate->result))
        file_reduced(judge, candidate, module, by_solver);
    else
        file_as_found(judge, candidate, module);
    if (result_is_hang(candidate->result))
        steering_failed(judge->steering, candidate->profile, true);
    return true;
}

void filing_submit(Judge *judge, Candidate *candidate, LLVMValueRef function, bool by_solver) {
    bool reduces = needs_reducing(candidate->result);
    if (reduces ? has_known_cause(judge, candidate, by_solver)
                : has_known_signature(judge, candidate))
        return;
    bool may_be_new = reduces || !has_bucket(judge, candidate->result);
    bool is_certain = !result_is_hang(candidate->result);
    if (may_be_new)
        filing_hold(judge, &candidate->specimen->flags, LLVMGetGlobalParent(function),
                    candidate->result);
    // A fault that comes and goes is still one.
    if (!file(judge, candidate, function, by_solver) && may_be_new && is_certain)
        filing_leave_unsorted(judge);
    if (may_be_new)
        filing_release(judge);
}

void filing_submit_batch(Judge *judge, const CodegenFlags *flags, LLVMModuleRef batch,
                         const json_t *result) {
    g_auto(Compiled) compiled = compile_again(judge, flags, batch, result);
    if (compiled.status != COMPILE_CRASHED) {
        if (!result_is_hang(result))
            filing_leave_unsorted(judge);
        return;
    }
    json_auto_t *again =
        validate_failure(&compiled, WHOLE_MODULE, &(ValidateOptions){0}, "", clock_seconds());
    g_autoptr(Finding) finding = finding_from_result(judge->backend, flags, batch, again);
    finding_set(finding, "origin", "a batch");
    filing_send(judge, finding, again, compiled.signature, program_size(batch));
}
