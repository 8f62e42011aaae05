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
static RuleWitness *tidy(const WitnessBench *bench, const char *text) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), "");
    g_auto(LLVMModuleRef) module = NULL;
    g_autoptr(LLVMMessage) problem = NULL;
    if (LLVMParseIRInContext(context, buffer, &module, &problem) ||
        LLVMVerifyModule(module, LLVMReturnStatusAction, NULL))
        return NULL;
    g_autofree char *printed = backend_print(bench->backend, module);
    RuleWitness *witness = struct_new(&RULE_WITNESS_TYPE);
    text_set(&witness->ir, g_strchug(printed));
    return witness;
}

static Verdict compile(const WitnessBench *bench, RuleWitness *witness) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_autoptr(GError) error = NULL;
    const char *text = witness->ir;
    ValidateOptions options = bench->options;
    g_auto(LLVMModuleRef) module =
        module_parse(context, WITNESS_FUNCTION, text, strlen(text), &options.flags, &error);
    text_set(&witness->backend, backend_version(bench->backend));
    if (!module || !backend_accepts(bench->backend, &options.flags, &error)) {
        text_set(&witness->reason, error->message);
        return VERDICT_UNSUPPORTED;
    }
    g_autoptr(Result) result = validate_function(bench->validator, bench->backend,
                                                 LLVMGetNamedFunction(module, WITNESS_FUNCTION),
                                                 &options, WITNESS_FUNCTION);
    text_set(&witness->reason, result->reason);
    witness->counterexample = struct_ref(result->counterexample);
    return result->verdict;
}

RuleWitness *witness_pick(const WitnessBench *bench, const GPtrArray *candidates, bool compiles) {
    RuleWitness *picked = NULL;
    unsigned gravest = 0;
    for (size_t i = 0; bench->backend && i < candidates->len; i++) {
        g_autoptr(RuleWitness) witness = tidy(bench, candidates->pdata[i]);
        if (!witness)
            continue;
        if (!compiles)
            return struct_ref(witness);
        Verdict verdict = compile(bench, witness);
        text_set(&witness->outcome, OUTCOMES[verdict].name);
        if (!picked || OUTCOMES[verdict].gravity > gravest) {
            struct_replace(&picked, struct_ref(witness));
            gravest = OUTCOMES[verdict].gravity;
        }
        if (verdict == VERDICT_REFUTED)
            break;
    }
    return picked;
}
