#include "fuzz/campaign/filing.h"

#include "backend/llvm/api.h"
#include "support/clock.h"

static bool is_fault(const json_t *result) {
    return verdict_exit_status(result_verdict(result)) == EXIT_FAULT;
}

static const char *signature_of(const json_t *result) {
    const char *signature = result_text(result, "signature");
    return signature ? signature : result_text(result, "verdict");
}

static bool is_hang(const json_t *result) {
    return result_verdict(result) == VERDICT_CRASHED &&
           g_str_has_prefix(signature_of(result), "hang");
}

// A miscompile's signature only names the clause that it breaks, so its suspect tells it from
// others. A crash's says more, and a failed selection's says all.
static const Trait *suspect_of(const Judge *judge, const Trial *trial) {
    Suspect suspect = steering_suspect(judge->steering, trial->profile);
    if (result_verdict(trial->result) == VERDICT_REFUTED)
        return suspect.trait;
    bool is_exact =
        g_str_has_prefix(signature_of(trial->result), "Cannot select") || is_hang(trial->result);
    return suspect.established && !is_exact ? suspect.trait : NULL;
}

// A wrong value is one bug whether it is returned, stored or passed on.
char *filing_bucket(const json_t *result, const Trait *suspect) {
    if (!suspect)
        return g_strdup(signature_of(result));
    g_autofree char *trait = trait_describe(suspect);
    bool is_value = json_object_get(result, "counterexample");
    g_autofree char *bucket =
        g_strconcat(is_value ? "miscompile" : signature_of(result), " near ", trait, NULL);
    return g_utf8_make_valid(bucket, -1);
}

bool filing_wants(const Judge *judge, const char *bucket, unsigned size) {
    const json_t *smallest = json_object_get(judge->sizes, bucket);
    return !smallest || size < json_integer_value(smallest);
}

void filing_send(Judge *judge, Finding *finding, json_t *result, const char *bucket,
                 const Trait *suspect, unsigned size) {
    json_object_set_new(judge->sizes, bucket, json_integer(size));
    if (suspect)
        steering_prefer(judge->steering, suspect->hash);
    g_autofree char *text = finding_print(finding);
    outbox_send(&judge->outbox, "finding",
                json_pack("{s:s, s:i, s:o*, s:O, s:o}", "bucket", bucket, "instructions", size,
                          "trait", suspect ? json_integer(suspect->hash) : NULL, "result", result,
                          "text", json_text(text)));
}

void filing_doubt(Judge *judge, const char *text, const char *suffix, const char *reason) {
    outbox_send(&judge->outbox, "doubt",
                json_pack("{s:o, s:s, s:o}", "text", json_text(text), "suffix", suffix, "reason",
                          json_text(reason)));
}

// Compiles the whole module of `function` afresh, with all the time that it may need.
static json_t *check_again(Judge *judge, const Trial *trial, LLVMValueRef function) {
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    ValidateOptions options = {.flags = trial->specimen->flags,
                               .timeout_seconds = judge->settings.timeout_seconds,
                               .test_only = result_verdict(trial->result) == VERDICT_CRASHED,
                               .confirm = true,
                               .hint = json_object_get(trial->result, "counterexample")};
    g_auto(Compiled) compiled =
        backend_compile(judge->backend, &options.flags, module, OUTPUT_OBJECT,
                        validate_compile_seconds(&options, module));
    if (compiled.status != COMPILE_OK)
        return validate_failure(&compiled, llvm_name(function), &options, "", clock_seconds());
    g_autoptr(Unit) unit = unit_new(judge->validator, module, compiled.output, &options, NULL);
    return unit ? unit_validate(unit, function, "")
                : result_new(llvm_name(function), "", VERDICT_UNKNOWN);
}

// Returns the module that shows the fault: by preference the trial's own, else its batch.
static LLVMModuleRef reproduce(Judge *judge, Trial *trial, LLVMValueRef in_batch) {
    LLVMValueRef function = trial->specimen->function;
    json_t *result = check_again(judge, trial, function);
    if (!is_fault(result) && in_batch != function && !is_hang(trial->result)) {
        json_decref(result);
        result = check_again(judge, trial, function = in_batch);
    }
    json_decref(trial->result);
    trial->result = result;
    return is_fault(result) ? LLVMGetGlobalParent(function) : NULL;
}

static void file(Judge *judge, Trial *trial, LLVMModuleRef module) {
    const Specimen *specimen = trial->specimen;
    g_autoptr(Finding) finding =
        finding_from_result(judge->backend, &specimen->flags, module, trial->result);
    bool is_alone = module == specimen->module;
    finding_set(finding, "origin", is_alone ? specimen->origin : "a batch");
    if (g_strcmp0(result_text(trial->result, "qemu"), "disagrees") == 0) {
        g_autofree char *text = finding_print(finding);
        filing_doubt(judge, text, ".ll", "QEMU does not confirm a counterexample of the model");
        result_set(trial->result, "verdict", "%s", verdict_name(VERDICT_UNKNOWN));
        return;
    }
    const Trait *suspect = is_alone ? suspect_of(judge, trial) : NULL;
    g_autofree char *bucket = filing_bucket(trial->result, suspect);
    unsigned size = specimen_size(specimen) * (is_alone ? 1 : BATCH_SIZE);
    if (filing_wants(judge, bucket, size))
        filing_send(judge, finding, trial->result, bucket, suspect, size);
    outbox_count(&judge->outbox, "repeats", bucket, 1);
}

void filing_submit(Judge *judge, Trial *trial, LLVMValueRef function, bool by_solver) {
    // A batch may run out of time on a busy machine, so a hang is no lesson until it is certain.
    bool hung = is_hang(trial->result);
    if (!by_solver && !hung)
        steering_failed(judge->steering, trial->profile, false);
    g_autofree char *bucket = filing_bucket(trial->result, suspect_of(judge, trial));
    if (filing_wants(judge, bucket, specimen_size(trial->specimen))) {
        LLVMModuleRef module = reproduce(judge, trial, function);
        if (module)
            file(judge, trial, module);
    } else {
        outbox_count(&judge->outbox, "repeats", bucket, 1);
    }
    if (hung && is_hang(trial->result))
        steering_failed(judge->steering, trial->profile, true);
}
