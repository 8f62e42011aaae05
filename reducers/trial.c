#include "reducers/trial.h"

#include "backend/llvm/api.h"
#include "backend/module.h"
#include "reducers/program.h"
#include "support/clock.h"
#include "support/process.h"
#include "support/text.h"
#include "verify/validate/pair.h"

enum { MAX_LOG_BYTES = 8192, MAX_KEPT_BYTES = 4 << 20 };

// The lines of a listing that hold neither code nor data.
static const char BOOKKEEPING[] =
    "^[ \t]*(?:\\.(?:text|data|bss|section|file|ident|attribute|globl|weak|hidden|local|type|size|"
    "p2align|falign|addrsig|cfi_\\w+|Lfunc_end\\d+)\\b.*|//.*|;.*)?\n";

// Stack frames that have no name, and LLVM's request for a report.
static const char LOG_NOISE[] =
    "^(?: *#?\\d+ +(?:\\S+ +)?0x\\w+ *(?:\\(\\S+\\))?|PLEASE submit.*|Stack dump without.*)\n";

struct TrialRunner {
    GHashTable *backends; // by name
    Validator *validator;
    GHashTable *objects; // of GBytes, by backend, flags and text
    size_t kept_bytes;
};

static const StructMember TRIAL_MEMBERS[] = {
    {MEMBER(Trial, backend, TEXT)},
    {MEMBER(Trial, base, TEXT)},
    {MEMBER(Trial, judges_change, FLAG)},
    {MEMBER(Trial, flags.target, TEXT)},
    {MEMBER(Trial, flags.triple, TEXT)},
    {MEMBER(Trial, flags.cpu, TEXT)},
    {MEMBER(Trial, flags.features, TEXT)},
    {MEMBER(Trial, flags.switches, TEXT)},
    {MEMBER(Trial, flags.withheld, TEXT)},
    {MEMBER(Trial, flags.level, COUNT)},
    {MEMBER(Trial, flags.size, COUNT)},
    {MEMBER(Trial, flags.pic, FLAG)},
    {MEMBER(Trial, text, TEXT)},
    {MEMBER(Trial, function, TEXT)},
    {MEMBER(Trial, effort, COUNT)},
    {MEMBER(Trial, hint, STRUCT), .type = &COUNTEREXAMPLE_TYPE},
    {MEMBER(Trial, compile_seconds, SECONDS)},
    {MEMBER(Trial, check_seconds, SECONDS)},
    {MEMBER(Trial, with_assembly, FLAG)},
    {MEMBER(Trial, with_values, FLAG)},
    {MEMBER(Trial, confirm, FLAG)},
    {MEMBER(Trial, reuses_code, FLAG)},
    {MEMBER(Trial, test, TEXTS)},
    {MEMBER(Trial, test_path, TEXT)},
};
const StructType TRIAL_TYPE = STRUCT_TYPE(Trial, TRIAL_MEMBERS);

TrialRunner *trial_runner_new(void) {
    TrialRunner *runner = g_new(TrialRunner, 1);
    runner->backends =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)backend_close);
    runner->validator = validator_new();
    runner->objects =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    runner->kept_bytes = 0;
    return runner;
}

void trial_runner_free(TrialRunner *runner) {
    g_hash_table_unref(runner->backends);
    validator_free(runner->validator);
    g_hash_table_unref(runner->objects);
    g_free(runner);
}

static Backend *find_backend(TrialRunner *runner, const char *name, GError **error) {
    Backend *backend = g_hash_table_lookup(runner->backends, name);
    if (!backend && (backend = backend_open(name, error)))
        g_hash_table_insert(runner->backends, g_strdup(name), backend);
    return backend;
}

static Result *could_not_run(const GError *error) {
    Result *result = result_explained("", "", VERDICT_UNSUPPORTED, error->message);
    text_set(&result->error, error->message);
    return result;
}

static Result *run_test(const Trial *trial, const char *text) {
    const char *path = trial->test_path;
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_extend(argv, trial->test, NULL, NULL);
    g_ptr_array_add(argv, (char *)path);
    g_ptr_array_add(argv, NULL);
    ProcessSpec spec = {(const char *const *)argv->pdata,
                        .timeout_seconds = trial->compile_seconds};
    g_autoptr(GError) error = NULL;
    g_auto(ProcessResult) process = {0};
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error) ||
        !process_run(&spec, &process, &error))
        return could_not_run(error);
    if (!process_succeeded(&process))
        return result_explained("", "", VERDICT_UNKNOWN,
                                process.timed_out ? "the test ran out of time; see --timeout"
                                                  : "the test does not exit with status 0");
    Result *result = result_explained("", "", VERDICT_REFUTED, "the test finds it interesting");
    text_set(&result->signature, "interesting");
    return result;
}

static int severity(const Result *result) {
    static const int SEVERITY[VERDICT_COUNT] = {[VERDICT_PROVED] = 1,      [VERDICT_BOUNDED] = 2,
                                                [VERDICT_VACUOUS] = 3,     [VERDICT_UNKNOWN] = 4,
                                                [VERDICT_UNSUPPORTED] = 5, [VERDICT_REFUTED] = 6,
                                                [VERDICT_CRASHED] = 6};
    return result ? (int)result->change * VERDICT_COUNT + SEVERITY[result->verdict] : -1;
}

static bool is_checked(LLVMValueRef function, const char *only) {
    return !LLVMIsDeclaration(function) &&
           LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage &&
           (!only || g_str_equal(only, llvm_name(function)));
}

static Result *validate_all(Unit *unit, LLVMModuleRef module, const char *only) {
    Result *worst = NULL;
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f && !result_is_fault(worst);
         f = LLVMGetNextFunction(f)) {
        if (!is_checked(f, only))
            continue;
        g_autoptr(Result) result = unit_validate(unit, f, "");
        if (severity(result) > severity(worst)) {
            struct_replace(&worst, struct_ref(result));
        }
    }
    return worst ? worst
                 : result_explained("", "", VERDICT_VACUOUS, "there is no function to check");
}

static Result *check(TrialRunner *runner, Backend *backend, const Trial *trial,
                     LLVMModuleRef module, GBytes *object, ValidateOptions *options) {
    if (trial->effort == EFFORT_COMPILE)
        return result_explained("", "", VERDICT_UNKNOWN, "it compiles");
    g_autoptr(GError) error = NULL;
    g_autoptr(Unit) unit = unit_new(runner->validator, backend, module, object, options, &error);
    return unit ? validate_all(unit, module, trial->function)
                : result_explained("", "", VERDICT_UNSUPPORTED, error->message);
}

static char *assembly_of(Backend *backend, const CodegenFlags *flags, LLVMModuleRef module,
                         double seconds) {
    g_auto(Compiled) listing = backend_compile(backend, flags, module, OUTPUT_ASSEMBLY, seconds);
    if (listing.status != COMPILE_OK || !g_bytes_get_size(listing.output))
        return NULL;
    g_autofree char *whole =
        g_strndup(g_bytes_get_data(listing.output, NULL), g_bytes_get_size(listing.output));
    return text_replace(BOOKKEEPING, "", whole);
}

char *trial_listing(Backend *backend, const CodegenFlags *flags, LLVMModuleRef module,
                    double seconds) {
    Disassembler disassemble = target_disassembler(flags->target);
    if (!disassemble)
        return assembly_of(backend, flags, module, seconds);
    g_auto(Compiled) compiled = validate_compile(backend, flags, module, seconds);
    return compiled.output ? disassemble(compiled.output, NULL) : NULL;
}

static void add_assembly(Result *result, Backend *backend, const Trial *trial,
                         LLVMModuleRef module) {
    g_autofree char *text = assembly_of(backend, &trial->flags, module, trial->compile_seconds);
    text_set(&result->assembly, text);
}

static const char *only_function(LLVMModuleRef module) {
    const char *name = NULL;
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f))
            name = name ? "" : llvm_name(f);
    return name ? name : "";
}

static ValidateOptions options_of(const Trial *trial) {
    return (ValidateOptions){.flags = trial->flags,
                             .timeout_seconds = trial->check_seconds,
                             .test_only = trial->effort < EFFORT_SOLVE,
                             .confirm = trial->confirm,
                             .hint = trial->hint,
                             .hint_only = trial->effort == EFFORT_HINT,
                             .with_values = trial->with_values};
}

// A reduction ends by giving the same candidates more effort than before.
static Compiled compile(TrialRunner *runner, Backend *backend, const Trial *trial,
                        LLVMModuleRef module) {
    if (!trial->reuses_code)
        return validate_compile(backend, &trial->flags, module, trial->compile_seconds);
    g_auto(GStrv) arguments = codegen_llc_arguments(&trial->flags);
    g_autofree char *flags = g_strjoinv(" ", arguments);
    g_autofree char *key =
        g_strdup_printf("%p %u %s\n%s", (void *)backend, trial->flags.size, flags, trial->text);
    GBytes *kept = g_hash_table_lookup(runner->objects, key);
    if (kept)
        return (Compiled){.output = g_bytes_ref(kept)};
    Compiled compiled = validate_compile(backend, &trial->flags, module, trial->compile_seconds);
    if (compiled.status != COMPILE_OK)
        return compiled;
    if (runner->kept_bytes > MAX_KEPT_BYTES) {
        g_hash_table_remove_all(runner->objects);
        runner->kept_bytes = 0;
    }
    runner->kept_bytes += strlen(key) + g_bytes_get_size(compiled.output);
    g_hash_table_insert(runner->objects, g_steal_pointer(&key), g_bytes_ref(compiled.output));
    return compiled;
}

static Result *run_backend(TrialRunner *runner, Backend *backend, const Trial *trial,
                           LLVMModuleRef module) {
    ValidateOptions options = options_of(trial);
    double start = clock_seconds();
    validate_prepare(module);
    g_auto(Compiled) compiled = compile(runner, backend, trial, module);
    double compile_seconds = clock_seconds() - start;
    Result *result = compiled.status == COMPILE_OK
                         ? check(runner, backend, trial, module, compiled.output, &options)
                         : validate_failure(&compiled, only_function(module), "", start);
    result->compile_seconds = compile_seconds;
    if (compiled.status == COMPILE_OK && !result_is_fault(result))
        result->compiles = true;
    if (compiled.status == COMPILE_DECLINED)
        result->declined = true;
    if (trial->with_assembly && result->verdict == VERDICT_REFUTED)
        add_assembly(result, backend, trial, module);
    if (trial->with_assembly && compiled.status == COMPILE_CRASHED && compiled.log) {
        g_autofree char *log = text_replace(LOG_NOISE, "", compiled.log);
        text_format(&result->log, "%.*s", MAX_LOG_BYTES, log);
    }
    return result;
}

// Takes `result`, a fault. The base gets the tests too, or the fault could slip into one that the
// base has on other inputs.
static Result *keep_if_new(TrialRunner *runner, Backend *base, Trial trial, LLVMModuleRef module,
                           Result *result) {
    trial.effort = result->verdict == VERDICT_CRASHED ? EFFORT_COMPILE : EFFORT_TEST;
    trial.hint = result->counterexample;
    trial.with_assembly = trial.with_values = trial.confirm = false;
    g_autoptr(Result) before = run_backend(runner, base, &trial, module);
    if (before->compiles)
        return result;
    struct_unref(result);
    return result_explained("", "", VERDICT_UNKNOWN, "the base fails too");
}

static Result *judge_change(TrialRunner *runner, Backend *backend, Backend *base,
                            const Trial *trial, LLVMModuleRef module) {
    ValidateOptions options = options_of(trial);
    validate_prepare(module);
    g_autoptr(Pair) pair = pair_new(&(PairJob){runner->validator,
                                               {backend, base},
                                               module,
                                               &options,
                                               .compile_seconds = trial->compile_seconds});
    Result *worst = NULL;
    for (LLVMValueRef f = LLVMGetFirstFunction(module);
         f && !(worst && worst->change == CHANGE_REGRESSED); f = LLVMGetNextFunction(f)) {
        g_autoptr(Result) result = is_checked(f, trial->function) ? pair_judge(pair, f, "") : NULL;
        if (severity(result) > severity(worst))
            struct_replace(&worst, struct_ref(result));
    }
    g_autoptr(Result) data = !worst || !trial->function ? pair_judge(pair, NULL, "") : NULL;
    if (!worst || (data && data->change == CHANGE_REGRESSED && worst->change != CHANGE_REGRESSED))
        struct_replace(&worst, struct_ref(data));
    if (worst->verdict == VERDICT_CRASHED)
        text_set(&worst->name, only_function(module));
    return worst;
}

static Result *run_with_base(TrialRunner *runner, Backend *backend, const Trial *trial,
                             LLVMModuleRef module) {
    g_autoptr(GError) error = NULL;
    Backend *base = find_backend(runner, trial->base, &error);
    if (!base)
        return could_not_run(error);
    if (trial->judges_change)
        return judge_change(runner, backend, base, trial, module);
    Result *result = run_backend(runner, backend, trial, module);
    return result_is_fault(result) ? keep_if_new(runner, base, *trial, module, result) : result;
}

Result *trial_run(TrialRunner *runner, Trial trial) {
    g_autoptr(GError) error = NULL;
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    Backend *backend = find_backend(runner, trial.backend, &error);

    g_auto(LLVMModuleRef) module = NULL;
    if (backend && trial.test)
        module = program_parse(context, trial.text, &error);
    else if (backend && backend_accepts(backend, &trial.flags, &error))
        module = module_parse(context, "IR", trial.text, strlen(trial.text), &trial.flags, &error);
    if (!module)
        return could_not_run(error);
    if (trial.base)
        return run_with_base(runner, backend, &trial, module);
    if (!trial.test)
        return run_backend(runner, backend, &trial, module);
    g_autofree char *text = backend_print(backend, module);
    return run_test(&trial, text);
}
