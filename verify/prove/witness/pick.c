// Puts witnesses to the backend.
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "verify/prove/witness/witness.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>

// The gravest is the one to show.
static const struct Outcome {
    const char *name;
    unsigned gravity;
} OUTCOMES[VERDICT_COUNT] = {
    [VERDICT_REFUTED] = {"miscompiled", 3},   [VERDICT_CRASHED] = {"crashed", 2},
    [VERDICT_PROVED] = {"not-reached", 1},    [VERDICT_BOUNDED] = {"undecided", 0},
    [VERDICT_VACUOUS] = {"undecided", 0},     [VERDICT_UNKNOWN] = {"undecided", 0},
    [VERDICT_UNSUPPORTED] = {"undecided", 0},
};

// Laid out by LLVM, and with the declarations that an older llc needs. NULL unless it is valid.
static json_t *tidy(const WitnessBench *bench, const char *text) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), "");
    g_auto(LLVMModuleRef) module = NULL;
    g_autoptr(LLVMMessage) problem = NULL;
    if (LLVMParseIRInContext(context, buffer, &module, &problem) ||
        LLVMVerifyModule(module, LLVMReturnStatusAction, NULL))
        return NULL;
    g_autofree char *printed = backend_print(bench->backend, module);
    return json_pack("{so}", "ir", json_text(g_strchug(printed)));
}

static Verdict compile(const WitnessBench *bench, json_t *witness) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_autoptr(GError) error = NULL;
    const char *text = result_text(witness, "ir");
    ValidateOptions options = bench->options;
    g_auto(LLVMModuleRef) module =
        module_parse(context, WITNESS_FUNCTION, text, strlen(text), &options.flags, &error);
    result_set(witness, "backend", "%s", backend_version(bench->backend));
    if (!module || !backend_accepts(bench->backend, &options.flags, &error)) {
        result_set(witness, "reason", "%s", error->message);
        return VERDICT_UNSUPPORTED;
    }
    json_auto_t *result = validate_function(bench->validator, bench->backend,
                                            LLVMGetNamedFunction(module, WITNESS_FUNCTION),
                                            &options, WITNESS_FUNCTION);
    static const char *const KEYS[] = {"reason", "counterexample"};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        if (json_object_get(result, KEYS[i]))
            json_object_set(witness, KEYS[i], json_object_get(result, KEYS[i]));
    return result_verdict(result);
}

json_t *witness_pick(const WitnessBench *bench, const json_t *candidates, bool compiles) {
    json_t *picked = NULL;
    unsigned gravest = 0;
    for (size_t i = 0; bench->backend && i < json_array_size(candidates); i++) {
        json_auto_t *witness = tidy(bench, json_string_value(json_array_get(candidates, i)));
        if (!witness)
            continue;
        if (!compiles)
            return json_incref(witness);
        Verdict verdict = compile(bench, witness);
        result_set(witness, "outcome", "%s", OUTCOMES[verdict].name);
        if (!picked || OUTCOMES[verdict].gravity > gravest) {
            json_decref(picked);
            picked = json_incref(witness);
            gravest = OUTCOMES[verdict].gravity;
        }
        if (verdict == VERDICT_REFUTED)
            break;
    }
    return picked;
}
