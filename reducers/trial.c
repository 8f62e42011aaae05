#include "reducers/trial.h"

#include "backend/llvm/api.h"
#include "backend/module.h"
#include "reducers/program.h"
#include "support/clock.h"
#include "support/process.h"
#include "support/text.h"
#include "verify/validate/validate.h"

enum { MAX_LOG_BYTES = 8192 };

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
};

json_t *trial_pack(const Trial *trial) {
    const CodegenFlags *flags = &trial->flags;
    json_t *test = json_array();
    for (char *const *word = trial->test; word && *word; word++)
        json_array_append_new(test, json_text(*word));
    return json_pack("{so s{ss? ss? ss? ss? ss? si sb} so so? si sO? sf sf sb sb sb so}", "backend",
                     json_text(trial->backend), "flags", "target", flags->target, "triple",
                     flags->triple, "cpu", flags->cpu, "features", flags->features, "switches",
                     flags->switches, "level", flags->level, "pic", flags->pic, "text",
                     json_text(trial->text), "function",
                     trial->function ? json_text(trial->function) : NULL, "effort", trial->effort,
                     "hint", trial->hint, "compile_seconds", trial->compile_seconds,
                     "check_seconds", trial->check_seconds, "with_assembly", trial->with_assembly,
                     "with_values", trial->with_values, "confirm", trial->confirm, "test", test);
}

static Trial unpack(json_t *packed) {
    json_t *flags = json_object_get(packed, "flags"), *hint = json_object_get(packed, "hint");
    return (Trial){.backend = result_text(packed, "backend"),
                   .flags = {.target = result_text(flags, "target"),
                             .triple = result_text(flags, "triple"),
                             .cpu = result_text(flags, "cpu"),
                             .features = result_text(flags, "features"),
                             .switches = result_text(flags, "switches"),
                             .level = json_integer_value(json_object_get(flags, "level")),
                             .pic = json_is_true(json_object_get(flags, "pic"))},
                   .text = result_text(packed, "text"),
                   .function = result_text(packed, "function"),
                   .effort = json_integer_value(json_object_get(packed, "effort")),
                   .hint = json_is_object(hint) ? hint : NULL,
                   .compile_seconds = json_number_value(json_object_get(packed, "compile_seconds")),
                   .check_seconds = json_number_value(json_object_get(packed, "check_seconds")),
                   .with_assembly = json_is_true(json_object_get(packed, "with_assembly")),
                   .with_values = json_is_true(json_object_get(packed, "with_values")),
                   .confirm = json_is_true(json_object_get(packed, "confirm"))};
}

TrialRunner *trial_runner_new(void) {
    TrialRunner *runner = g_new(TrialRunner, 1);
    runner->backends =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)backend_close);
    runner->validator = validator_new();
    return runner;
}

void trial_runner_free(TrialRunner *runner) {
    g_hash_table_unref(runner->backends);
    validator_free(runner->validator);
    g_free(runner);
}

static Backend *find_backend(TrialRunner *runner, const char *name, GError **error) {
    Backend *backend = g_hash_table_lookup(runner->backends, name);
    if (!backend && (backend = backend_open(name, error)))
        g_hash_table_insert(runner->backends, g_strdup(name), backend);
    return backend;
}

bool result_is_fault(const json_t *result) {
    return verdict_exit_status(result_verdict(result)) == EXIT_FAULT;
}

bool result_is_hang(const json_t *result) {
    return result_verdict(result) == VERDICT_CRASHED &&
           g_str_has_prefix(result_text(result, "signature"), "hang");
}

bool result_is_unfinished(const json_t *result) {
    return json_object_get(result, "unfinished");
}

static json_t *explained(const char *name, Verdict verdict, const char *reason) {
    json_t *result = result_new(name, "", verdict);
    result_set(result, "reason", "%s", reason);
    return result;
}

static json_t *could_not_run(const GError *error) {
    json_t *result = explained("", VERDICT_UNSUPPORTED, error->message);
    result_set(result, "error", "%s", error->message);
    return result;
}

static json_t *run_test(const Trial *trial, json_t *words, const char *path, const char *text) {
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(words); i++)
        g_ptr_array_add(argv, (char *)json_string_value(json_array_get(words, i)));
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
        return explained("", VERDICT_UNKNOWN,
                         process.timed_out ? "the test ran out of time; see --timeout"
                                           : "the test does not exit with status 0");
    json_t *result = explained("", VERDICT_REFUTED, "the test finds it interesting");
    result_set(result, "signature", "interesting");
    return result;
}

static int severity(const json_t *result) {
    static const int SEVERITY[VERDICT_COUNT] = {[VERDICT_BOUNDED] = 1, [VERDICT_VACUOUS] = 2,
                                                [VERDICT_UNKNOWN] = 3, [VERDICT_UNSUPPORTED] = 4,
                                                [VERDICT_REFUTED] = 5, [VERDICT_CRASHED] = 5};
    return result ? SEVERITY[result_verdict(result)] : -1;
}

static json_t *validate_all(Unit *unit, LLVMModuleRef module, const char *only) {
    json_t *worst = NULL;
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f && !result_is_fault(worst);
         f = LLVMGetNextFunction(f)) {
        if (LLVMIsDeclaration(f) || LLVMGetLinkage(f) == LLVMAvailableExternallyLinkage ||
            (only && !g_str_equal(only, llvm_name(f))))
            continue;
        json_auto_t *result = unit_validate(unit, f, "");
        if (severity(result) > severity(worst)) {
            json_decref(worst);
            worst = json_incref(result);
        }
    }
    return worst ? worst : explained("", VERDICT_VACUOUS, "there is no function to check");
}

static json_t *check(TrialRunner *runner, const Trial *trial, LLVMModuleRef module, GBytes *object,
                     ValidateOptions *options) {
    if (trial->effort == EFFORT_COMPILE)
        return explained("", VERDICT_UNKNOWN, "it compiles");
    g_autoptr(GError) error = NULL;
    g_autoptr(Unit) unit = unit_new(runner->validator, module, object, options, &error);
    return unit ? validate_all(unit, module, trial->function)
                : explained("", VERDICT_UNSUPPORTED, error->message);
}

static void add_assembly(json_t *result, Backend *backend, const Trial *trial,
                         LLVMModuleRef module) {
    g_auto(Compiled) listing =
        backend_compile(backend, &trial->flags, module, OUTPUT_ASSEMBLY, trial->compile_seconds);
    if (listing.status != COMPILE_OK || !g_bytes_get_size(listing.output))
        return;
    g_autofree char *whole =
        g_strndup(g_bytes_get_data(listing.output, NULL), g_bytes_get_size(listing.output));
    g_autofree char *text = text_replace(BOOKKEEPING, "", whole);
    result_set(result, "assembly", "%s", text);
}

static const char *only_function(LLVMModuleRef module) {
    const char *name = NULL;
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f))
            name = name ? "" : llvm_name(f);
    return name ? name : "";
}

static json_t *run_backend(TrialRunner *runner, Backend *backend, const Trial *trial,
                           LLVMModuleRef module) {
    ValidateOptions options = {.flags = trial->flags,
                               .timeout_seconds = trial->check_seconds,
                               .test_only = trial->effort < EFFORT_SOLVE,
                               .confirm = trial->confirm,
                               .hint = trial->hint,
                               .hint_only = trial->effort == EFFORT_HINT,
                               .with_values = trial->with_values};
    double start = clock_seconds();
    validate_prepare(module);
    g_auto(Compiled) compiled =
        validate_compile(backend, &trial->flags, module, trial->compile_seconds);
    double compile_seconds = clock_seconds() - start;
    json_t *result = compiled.status == COMPILE_OK
                         ? check(runner, trial, module, compiled.output, &options)
                         : validate_failure(&compiled, only_function(module), &options, "", start);
    json_object_set_new(result, "compile_seconds", json_real(compile_seconds));
    if (compiled.status == COMPILE_OK && !result_is_fault(result))
        json_object_set_new(result, "compiles", json_true());
    if (compiled.status == COMPILE_DECLINED)
        json_object_set_new(result, "declined", json_true());
    if (trial->with_assembly && result_verdict(result) == VERDICT_REFUTED)
        add_assembly(result, backend, trial, module);
    if (trial->with_assembly && compiled.status == COMPILE_CRASHED && compiled.log) {
        g_autofree char *log = text_replace(LOG_NOISE, "", compiled.log);
        result_set(result, "log", "%.*s", MAX_LOG_BYTES, log);
    }
    return result;
}

json_t *trial_run(TrialRunner *runner, json_t *packed, const char *test_path) {
    Trial trial = unpack(packed);
    g_autoptr(GError) error = NULL;
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    Backend *backend = find_backend(runner, trial.backend, &error);
    json_t *test = json_object_get(packed, "test");
    g_auto(LLVMModuleRef) module = NULL;
    if (backend && json_array_size(test))
        module = program_parse(context, trial.text, &error);
    else if (backend && backend_accepts(backend, &trial.flags, &error))
        module = module_parse(context, "IR", trial.text, strlen(trial.text), &trial.flags, &error);
    if (!module)
        return could_not_run(error);
    if (!json_array_size(test))
        return run_backend(runner, backend, &trial, module);
    g_autofree char *text = backend_print(backend, module);
    return run_test(&trial, test, test_path, text);
}
