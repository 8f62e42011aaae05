#include "fuzz/triage/subject.h"

#include "backend/module.h"
#include "fuzz/input.h"
#include "reducers/program.h"
#include "support/error.h"
#include "support/text.h"
#include "verify/validate/validate.h"

#include <llvm-c/IRReader.h>

static bool defines(LLVMModuleRef module, const char *name) {
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    return function && !LLVMIsDeclaration(function);
}

// A backend can crash on a module that has only globals, or nothing at all.
static bool is_cut_short(const Finding *header, LLVMModuleRef module) {
    const char *function = finding_get(header, "function");
    if (!header->format || program_size(module))
        return false;
    if (function && !g_str_equal(function, WHOLE_MODULE))
        return true;
    return !LLVMGetFirstGlobal(module) &&
           g_strcmp0(finding_get(header, "verdict"), verdict_name(VERDICT_CRASHED)) != 0;
}

static bool read_claims(Subject *subject, const char *path, LLVMModuleRef module, GError **error) {
    const char *function = finding_get(subject->header, "function");
    const char *counterexample = finding_get(subject->header, "counterexample");
    if (is_cut_short(subject->header, module))
        return fail(error, "%s: cut short: it defines no function", path);
    if (counterexample && !(subject->trial.hint = json_loads(counterexample, 0, NULL)))
        return fail(error, "%s: the counterexample in its header is not JSON", path);
    if (function && defines(module, function) &&
        g_strcmp0(finding_get(subject->header, "verdict"), verdict_name(VERDICT_REFUTED)) == 0)
        subject->trial.function = function;
    return true;
}

static void adopt(Subject *subject, const Setup *setup, LLVMModuleRef module) {
    ValidateOptions options = {.timeout_seconds = setup->timeout_seconds};
    subject->size = program_size(module);
    subject->trial.backend = setup->backend;
    subject->trial.text = program_print(module);
    subject->trial.effort = EFFORT_SOLVE;
    subject->trial.check_seconds = setup->timeout_seconds;
    subject->trial.compile_seconds = validate_compile_seconds(&options, module);
}

static bool load(Subject *subject, const Setup *setup, const Input *input, const char *function,
                 GError **error) {
    const char *path = input->path;
    subject->trial.flags = finding_flags_under(subject->header, setup->flags, setup->level_given,
                                               setup->relocation_given);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module =
        module_load(context, path, input->contents, &subject->trial.flags, error);
    if (!module || !read_claims(subject, path, module, error))
        return false;
    validate_prepare(module);
    if (function && !defines(module, function))
        return fail(error, "%s defines no function '%s'", path, function);
    g_auto(LLVMModuleRef) alone =
        function ? module_isolate(LLVMGetNamedFunction(module, function)) : NULL;
    if (function)
        subject->trial.function = function;
    adopt(subject, setup, alone ? alone : module);
    return true;
}

bool subject_read(Subject *subject, const Setup *setup, const char *path, const char *function,
                  GError **error) {
    g_auto(Input) input = {0};
    if (!input_read(&input, path, error))
        return false;
    subject->header = g_steal_pointer(&input.header);
    return load(subject, setup, &input, function, error);
}

bool subject_read_as_is(Subject *subject, const Setup *setup, const char *path, GError **error) {
    // The usual reader explains what is wrong with a file, and survives a damaged one.
    Setup any = *setup;
    if (!any.flags.target && !any.flags.triple && !g_str_has_suffix(path, ".c") &&
        !codegen_resolve(&any.flags, NULL, error))
        return false;
    g_auto(Input) input = {0};
    if (!input_read(&input, path, error))
        return false;
    subject->header = g_steal_pointer(&input.header);
    if (!load(subject, &any, &input, NULL, error))
        return false;
    if (g_str_has_suffix(path, ".c"))
        return true;
    const char *ir = subject->header->ir;
    g_autoptr(GBytes) contents = *ir ? g_bytes_new(ir, strlen(ir)) : g_bytes_ref(input.contents);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMMemoryBufferRef) buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(
        g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), path);
    g_auto(LLVMModuleRef) module = NULL;
    g_autoptr(LLVMMessage) message = NULL;
    if (LLVMParseIRInContext2(context, buffer, &module, &message))
        return fail(error, "%s", message);
    module_mend_upgrade(module);
    g_free((char *)subject->trial.text);
    adopt(subject, setup, module);
    return true;
}

bool subject_parse(Subject *subject, const Setup *setup, const char *text, GError **error) {
    subject->header = finding_parse("a finding", text, strlen(text), error);
    if (!subject->header)
        return false;
    subject->trial.flags = subject->header->flags;
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module =
        module_parse(context, "a finding", text, strlen(text), &subject->trial.flags, error);
    if (!module || !read_claims(subject, "a finding", module, error))
        return false;
    adopt(subject, setup, module);
    return true;
}

void subject_clear(Subject *subject) {
    g_clear_pointer(&subject->header, finding_free);
    g_free((char *)subject->trial.text);
    json_decref(subject->trial.hint);
    *subject = (Subject){0};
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

Finding *finding_from_text(const Backend *backend, const CodegenFlags *flags, const char *text,
                           const json_t *result) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, text, NULL);
    // llc supplies it, and each release has its own.
    LLVMSetDataLayout(module, "");
    Finding *finding = finding_from_result(backend, flags, module, result);
    g_autofree char *noisy = finding->ir;
    finding->ir = without_noise(noisy);
    if (!*result_text(result, "name"))
        finding_set(finding, "function", NULL);
    return finding;
}
