#include "triage/test_case.h"

#include "backend/clang.h"
#include "backend/module.h"
#include "backend/switches.h"
#include "reducers/program.h"
#include "support/error.h"
#include "support/text.h"
#include "triage/input_file.h"
#include "verify/validate/validate.h"

#include <llvm-c/IRReader.h>

Setup setup_without_flags(Setup setup) {
    setup.flags = (CodegenFlags){.level = setup.flags.level};
    setup.level_given = setup.relocation_given = false;
    return setup;
}

GPtrArray *setup_own_share(const Setup *setup, const GPtrArray *paths) {
    GPtrArray *own = g_ptr_array_new();
    for (unsigned i = setup->shard; i < paths->len; i += setup->shards)
        g_ptr_array_add(own, paths->pdata[i]);
    return own;
}

static bool defines(LLVMModuleRef module, const char *name) {
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    return function && !LLVMIsDeclaration(function);
}

// A backend can crash on a module that has only globals, or nothing at all.
static bool is_cut_short(const Finding *header, LLVMModuleRef module) {
    const char *function = finding_get(header, KEY_FUNCTION);
    if (!header->format || program_size(module))
        return false;
    if (function && !g_str_equal(function, WHOLE_MODULE))
        return true;
    return !LLVMGetFirstGlobal(module) &&
           verdict_named(finding_get(header, KEY_VERDICT)) != VERDICT_CRASHED;
}

static bool read_claims(TestCase *test_case, const char *path, LLVMModuleRef module,
                        GError **error) {
    const char *function = finding_get(test_case->header, KEY_FUNCTION);
    g_autoptr(Result) claimed = finding_result(test_case->header);
    test_case->trial.hint = struct_ref(claimed->counterexample);
    if (is_cut_short(test_case->header, module))
        return fail(error, "%s: cut short: it defines no function", path);
    if (finding_get(test_case->header, KEY_COUNTEREXAMPLE) && !claimed->counterexample)
        return fail(error, "%s: the counterexample in its header is not JSON", path);
    if (function && defines(module, function) && claimed->verdict == VERDICT_REFUTED)
        test_case->trial.function = function;
    return true;
}

static void adopt(TestCase *test_case, const Setup *setup, LLVMModuleRef module) {
    ValidateOptions options = {.timeout_seconds = setup->timeout_seconds};
    test_case->size = program_size(module);
    test_case->trial.backend = setup->backend;
    test_case->trial.text = program_print(module);
    test_case->trial.effort = EFFORT_SOLVE;
    test_case->trial.check_seconds = setup->timeout_seconds;
    test_case->trial.compile_seconds = validate_compile_seconds(&options, module);
}

static bool load(TestCase *test_case, const Setup *setup, const InputFile *input,
                 const char *function, GError **error) {
    const char *path = input->path;
    test_case->trial.flags = finding_flags_under(test_case->header, setup->flags,
                                                 setup->level_given, setup->relocation_given);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module =
        module_load(context, path, input->contents, &test_case->trial.flags, error);
    if (!module || !read_claims(test_case, path, module, error))
        return false;
    validate_prepare(module);
    if (function && !defines(module, function))
        return fail(error, "%s defines no function '%s'", path, function);
    g_auto(LLVMModuleRef) alone =
        function ? module_isolate(LLVMGetNamedFunction(module, function)) : NULL;
    if (function)
        test_case->trial.function = function;
    adopt(test_case, setup, alone ? alone : module);
    return true;
}

bool test_case_read(TestCase *test_case, const Setup *setup, const char *path, const char *function,
                    GError **error) {
    g_auto(InputFile) input = {0};
    if (!input_file_read(&input, path, error))
        return false;
    test_case->header = g_steal_pointer(&input.header);
    return load(test_case, setup, &input, function, error);
}

bool test_case_read_as_is(TestCase *test_case, const Setup *setup, const char *path,
                          GError **error) {
    // The usual reader explains what is wrong with a file, and survives a damaged one.
    Setup any = *setup;
    if (!any.flags.target && !any.flags.triple && !clang_is_source(path) &&
        !codegen_resolve(&any.flags, NULL, error))
        return false;
    g_auto(InputFile) input = {0};
    if (!input_file_read(&input, path, error))
        return false;
    test_case->header = g_steal_pointer(&input.header);
    if (!load(test_case, &any, &input, NULL, error))
        return false;
    if (clang_is_source(path))
        return true;
    const char *ir = test_case->header->ir;
    g_autoptr(GBytes) contents = *ir ? g_bytes_new(ir, strlen(ir)) : g_bytes_ref(input.contents);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMMemoryBufferRef) buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(
        g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), path);
    g_auto(LLVMModuleRef) module = NULL;
    g_autoptr(LLVMMessage) message = NULL;
    if (LLVMParseIRInContext2(context, buffer, &module, &message))
        return fail(error, "%s", message);
    module_mend_upgrade(module);
    g_free((char *)test_case->trial.text);
    adopt(test_case, setup, module);
    return true;
}

bool test_case_parse(TestCase *test_case, const Setup *setup, const char *text, GError **error) {
    test_case->header = finding_parse("a finding", text, strlen(text), error);
    if (!test_case->header)
        return false;
    // Of what the user gave, only that is added which the header may not give itself.
    const CodegenFlags *own = &test_case->header->flags;
    const char *given = setup->flags.switches;
    given = switches_without(given, switches_without(given, own->withheld));
    test_case->trial.flags =
        finding_flags_under(test_case->header, (CodegenFlags){.switches = given}, false, false);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module =
        module_parse(context, "a finding", text, strlen(text), &test_case->trial.flags, error);
    if (!module || !read_claims(test_case, "a finding", module, error))
        return false;
    adopt(test_case, setup, module);
    return true;
}

void test_case_clear(TestCase *test_case) {
    g_clear_pointer(&test_case->header, finding_free);
    g_free((char *)test_case->trial.text);
    struct_unref(test_case->trial.hint);
    *test_case = (TestCase){0};
}

// Leaves out what every release works out by itself, and in its own words: the attributes of
// intrinsics, and the printer's comments.
static char *without_noise(const char *ir) {
    char *text = text_replace("^; Function Attrs:.*\\n|^[\\w.]+:\\K +; preds = .*|"
                              "^declare .*@llvm\\..*\\K #\\d+$",
                              "", ir);
    for (unsigned group = 0;; group++) {
        g_autofree char *use = g_strdup_printf("(?<!attributes) #%u\\b", group);
        g_autofree char *start = g_strdup_printf("\nattributes #%u = ", group);
        char *line = strstr(text, start), *end = line ? strchrnul(line + 1, '\n') : NULL;
        if (!line)
            break;
        if (!g_regex_match_simple(use, text, G_REGEX_RAW, 0))
            memmove(line, end, strlen(end) + 1);
    }
    g_autofree char *chomped = g_strchomp(text);
    return g_strconcat(chomped, "\n", NULL);
}

Finding *reduced_finding(const Backend *backend, const Reduced *reduced) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, reduced->text, NULL);
    // llc supplies it, and each release has its own.
    LLVMSetDataLayout(module, "");
    Finding *finding = finding_from_result(backend, &reduced->flags, module, reduced->result);
    g_autofree char *noisy = finding->ir;
    finding->ir = without_noise(noisy);
    if (!*reduced->result->name)
        finding_set(finding, KEY_FUNCTION, NULL);
    return finding;
}

char *reduced_print(const Backend *backend, const Reduced *reduced) {
    g_autoptr(Finding) finding = reduced_finding(backend, reduced);
    return finding_print(finding);
}
