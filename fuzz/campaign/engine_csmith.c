// Whole C programs, whose checksum under QEMU must be the host's.
#include "backend/llvm/api.h"
#include "backend/llvm/clone.h"
#include "backend/switches.h"
#include "fuzz/campaign/campaign.h"
#include "fuzz/campaign/compare.h"
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/faults.h"
#include "fuzz/csmith/build.h"
#include "support/clock.h"
#include "support/error.h"
#include "support/tools.h"
#include "verify/result/change.h"

#include <signal.h>

static const char RUNTIME_FOLDER[] = "csmith-runtime";
static const char *const QEMU_CPUS[] = {"hexagonv5",  "hexagonv55", "hexagonv60", "hexagonv62",
                                        "hexagonv65", "hexagonv66", "hexagonv67", NULL};

typedef struct CsmithProgram {
    Executor *executor;
    const CsmithBuild *build;
    char *origin, *source;
    GBytes *checksum; // the host's
    CodegenFlags flags;
    LLVMModuleRef module;
    GPtrArray *functions; // those with a body
} CsmithProgram;

static void program_clear(CsmithProgram *program) {
    g_free(program->origin);
    g_free(program->source);
    g_clear_pointer(&program->checksum, g_bytes_unref);
    g_clear_pointer(&program->functions, g_ptr_array_unref);
    g_clear_pointer(&program->module, LLVMDisposeModule);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CsmithProgram, program_clear)

static bool prepare(const WorkerSettings *settings, GError **error) {
    const CodegenFlags *flags = &settings->gen.flags;
    if (!g_str_equal(flags->target, "hexagon") ||
        (flags->cpu && !g_strv_contains(QEMU_CPUS, flags->cpu)))
        return fail(error, "csmith runs its programs under QEMU, which has hexagonv5 to v67 only");
    return tool_require("csmith", error) && tool_require("qemu-hexagon", error) &&
           engine_has_file(RUNTIME_FOLDER, "libcsmith-dev", error);
}

static CodegenFlags choose_flags(Executor *executor) {
    const GenOptions *options = &executor->settings.gen;
    for (;;) {
        CodegenFlags flags = generate_flags(random_bits(&executor->random), options);
        // The runtime sets up no global pointer.
        flags.switches = switches_join(flags.switches, NO_SMALL_DATA);
        if (g_strv_contains(QEMU_CPUS, flags.cpu) && (!*flags.features || options->flags.features))
            return flags;
    }
}

static Compiled compile(const CsmithProgram *program, LLVMModuleRef module) {
    ValidateOptions options = {.timeout_seconds = program->executor->settings.timeout_seconds};
    double start = clock_seconds();
    Compiled compiled = validate_compile(program->executor->backend, &program->flags, module,
                                         validate_compile_seconds(&options, module));
    executor_count_time(program->executor, "backend", start);
    return compiled;
}

static bool is_right(const CsmithProgram *program, const Compiled *compiled) {
    g_autoptr(GBytes) checksum =
        compiled->output ? csmith_run_on_qemu(program->build, compiled->output, NULL) : NULL;
    return checksum && g_bytes_equal(checksum, program->checksum);
}

static void leave_unoptimised(LLVMValueRef function) {
    static const struct {
        const char *name;
        bool is_wanted;
    } ATTRIBUTES[] = {{"optnone", true},
                      {"noinline", true},
                      {"alwaysinline", false},
                      {"optsize", false},
                      {"minsize", false}};
    LLVMContextRef context = LLVMGetModuleContext(LLVMGetGlobalParent(function));
    for (size_t i = 0; i < G_N_ELEMENTS(ATTRIBUTES); i++) {
        unsigned kind =
            LLVMGetEnumAttributeKindForName(ATTRIBUTES[i].name, strlen(ATTRIBUTES[i].name));
        LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, kind);
        if (ATTRIBUTES[i].is_wanted)
            LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                    LLVMCreateEnumAttribute(context, kind, 0));
    }
}

// The function whose optimisation is the first to spoil the checksum; NULL if none is needed.
static LLVMValueRef bisect(const CsmithProgram *program) {
    unsigned low = 0, high = program->functions->len;
    while (low < high) {
        unsigned optimised = (low + high) / 2;
        g_auto(LLVMModuleRef) copy = module_clone(program->module);
        for (unsigned i = optimised; i < program->functions->len; i++)
            leave_unoptimised(LLVMGetNamedFunction(copy, llvm_name(program->functions->pdata[i])));
        g_auto(Compiled) compiled = compile(program, copy);
        if (is_right(program, &compiled))
            low = optimised + 1;
        else
            high = optimised;
    }
    return low ? program->functions->pdata[low - 1] : NULL;
}

// Validates each function by itself, which files any fault. Whether there was one.
static bool validate_each(const CsmithProgram *program) {
    bool found = false;
    for (unsigned i = 0; i < program->functions->len; i++) {
        g_autoptr(Candidate) candidate = candidate_new(
            fuzz_program_isolate(program->functions->pdata[i], &program->flags, program->origin));
        executor_run(program->executor, &candidate, 1);
        found |= result_is_fault(candidate->result) && candidate->result->change != CHANGE_SAME;
    }
    return found;
}

static void send_whole(const CsmithProgram *program, Result *result) {
    Executor *executor = program->executor;
    if (executor->base) {
        // Its checksum is right, which is a test and no proof.
        g_autoptr(Result) base = result_new("", "", VERDICT_UNKNOWN);
        result_judge_change(result, base);
        compare_send(executor, &program->flags, program->module, result);
        return;
    }
    unsigned size = 0;
    for (unsigned i = 0; i < program->functions->len; i++)
        size += fuzz_program_size(&(FuzzProgram){.function = program->functions->pdata[i]});
    g_autoptr(Finding) finding =
        finding_from_result(executor->backend, &program->flags, program->module, result);
    finding_set(finding, KEY_ORIGIN, program->origin);
    executor_count_ahead(executor, result->verdict);
    faults_send(executor, finding, result, result->signature, size);
    executor_count(executor, result->verdict);
}

static Result *wrong_checksum(const char *name) {
    Result *result = result_new(name, "", VERDICT_REFUTED);
    text_set(&result->signature, WRONG_CHECKSUM);
    text_set(&result->reason, "the checksum is wrong under QEMU");
    return result;
}

static void explain_mismatch(const CsmithProgram *program) {
    if (validate_each(program))
        return;
    LLVMValueRef blamed = bisect(program);
    if (!blamed) {
        faults_leave_unsorted(program->executor);
        return;
    }
    g_autoptr(Result) result = wrong_checksum(llvm_name(blamed));
    text_format(&result->reason, "the checksum is wrong under QEMU once @%s is optimised",
                llvm_name(blamed));
    text_set(&result->qemu, "confirmed");
    send_whole(program, result);
}

static void count_tested(const CsmithProgram *program, GBytes *object) {
    Executor *executor = program->executor;
    ValidateOptions options = {.flags = program->flags};
    g_autoptr(Unit) unit =
        unit_new(executor->validator, executor->backend, program->module, object, &options, NULL);
    for (unsigned i = 0; i < program->functions->len; i++) {
        g_autoptr(Candidate) candidate = g_new0(Candidate, 1);
        candidate->profile.traits = traits_of(program->functions->pdata[i]);
        executor_cover(executor, candidate, unit, program->functions->pdata[i]);
        executor_count(executor, VERDICT_UNKNOWN);
    }
}

// Whether the patch changes a program that the base gets right.
static bool is_spoilt(const CsmithProgram *program, const Compiled *compiled) {
    g_auto(Compiled) base =
        validate_compile(program->executor->base, &program->flags, program->module,
                         validate_compile_seconds(&(ValidateOptions){0}, program->module));
    return base.output && !(compiled->output && g_bytes_equal(base.output, compiled->output)) &&
           !is_right(program, compiled) && is_right(program, &base);
}

static void check_program(CsmithProgram *program) {
    validate_prepare(program->module);
    program->functions = g_ptr_array_new();
    for (LLVMValueRef f = LLVMGetFirstFunction(program->module); f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f))
            g_ptr_array_add(program->functions, f);
    g_auto(Compiled) compiled = compile(program, program->module);
    if (program->executor->base && !is_spoilt(program, &compiled)) {
        validate_each(program);
        return;
    }
    if (is_right(program, &compiled)) {
        count_tested(program, compiled.output);
        return;
    }
    if (compiled.status == COMPILE_DECLINED) {
        validate_each(program);
        return;
    }
    g_autoptr(Result) result = compiled.status == COMPILE_OK
                                   ? wrong_checksum("main")
                                   : validate_failure(&compiled, "main", "", clock_seconds());
    faults_hold(program->executor, &program->flags, program->module, result);
    if (compiled.status == COMPILE_OK)
        explain_mismatch(program);
    else if (!validate_each(program))
        send_whole(program, result);
    faults_release(program->executor);
}

static bool try_seed(Executor *executor, const CsmithBuild *build, uint32_t seed, GError **error) {
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_auto(CsmithProgram)
        program = {executor, build, g_strdup_printf("Csmith's seed %u", seed),
                   csmith_generate(build, seed, error), .flags = choose_flags(executor)};
    program.checksum = program.source ? csmith_run_on_host(build, error) : NULL;
    program.module =
        program.checksum ? csmith_translate(build, context, &program.flags, error) : NULL;
    messages_count(&executor->messages, "counts", program.module ? "programs" : "programs_skipped",
                   1);
    if (program.module)
        check_program(&program);
    messages_flush(&executor->messages, true);
    return !*error;
}

// Csmith and clang fail on the odd program. Only a run of failures is the set-up's fault.
static void work(const WorkerSettings *settings) {
    enum { MAX_FAILURES = 5 };
    Executor *executor = executor_new(settings);
    g_autofree char *name = g_strdup_printf("%s/csmith/worker-%u", settings->out, settings->number);
    g_autofree char *folder = g_canonicalize_filename(name, NULL);
    g_autofree char *runtime = installed_file(RUNTIME_FOLDER);
    const CsmithBuild build = {folder, runtime};
    g_autoptr(GError) error = NULL;
    if (!csmith_prepare(&build, &error))
        messages_fail(&executor->messages, error);
    Random random = {settings->stream};
    for (unsigned failures = 0; !executor_is_done(executor); g_clear_error(&error)) {
        failures = try_seed(executor, &build, random_bits(&random), &error) ? 0 : failures + 1;
        if (failures == MAX_FAILURES)
            messages_fail(&executor->messages, error);
    }
}

const FuzzEngine CSMITH_ENGINE = {"csmith", false, prepare, work, SIGKILL, false};
