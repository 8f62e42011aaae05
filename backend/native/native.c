// The native backend behind the interface that all backends have. It runs in the caller's process.
#include "backend/native/native.h"

#include "backend/driver.h"
#include "backend/native/select/selector.h"
#include "backend/native/target.h"
#include "support/child.h"
#include "support/error.h"
#include "support/guard.h"

#include <sys/wait.h>

static const NativeTarget *const TARGETS[] = {&HEXAGON_NATIVE_TARGET, &R600_NATIVE_TARGET};
enum { TARGET_COUNT = G_N_ELEMENTS(TARGETS) };

typedef struct Native {
    Backend backend;
    Arena *arena;
    Backend *llvm;            // assembles
    const RuleSet *own_rules; // the user's, or NULL
    Selector *selectors[TARGET_COUNT];
} Native;

static size_t target_index(const char *name, GError **error) {
    size_t index = 0;
    while (index < TARGET_COUNT && g_ascii_strcasecmp(TARGETS[index]->name, name) != 0)
        index++;
    if (index == TARGET_COUNT)
        fail(error, "the native backend has no target '%s'", name);
    return index;
}

const char *native_include_folder(void) {
    return BACKSTOP_NATIVE_SOURCES;
}

RuleSet *native_rules(Arena *arena, const char *target, GError **error) {
    size_t index = target_index(target, error);
    if (index == TARGET_COUNT)
        return NULL;
    const json_t *embedded = arena_own_json(arena, json_loads(TARGETS[index]->rules, 0, NULL));
    Sources sources = {arena_array(arena, sizeof(SourceFile)), ""};
    const json_t *paths = json_object_get(embedded, "files");
    for (size_t i = 0; i < json_array_size(paths); i++)
        g_array_append_val(sources.files,
                           ((SourceFile){.path = json_string_value(json_array_get(paths, i)), ""}));
    return rules_from_records(arena, json_object_get(embedded, "records"), &sources);
}

static Selector *selector_for(Native *native, const char *target, GError **error) {
    size_t index = target_index(target, error);
    if (index == TARGET_COUNT)
        return NULL;
    if (!native->selectors[index])
        native->selectors[index] = selector_new(
            native->arena, TARGETS[index],
            native->own_rules ? native->own_rules : native_rules(native->arena, target, NULL),
            error);
    return native->selectors[index];
}

static void compile_function(Compilation *c, const CodegenFlags *defaults, LLVMValueRef function) {
    size_t length = 0;
    c->place = LLVMGetValueName2(function, &length);
    if (LLVMHasPrefixData(function) || LLVMHasPrologueData(function) || LLVMGetGC(function))
        compilation_decline(c, "prefix data, prologue data or a garbage collector");
    CodegenFlags own = codegen_function_flags(defaults, function);
    c->flags = arena_copy(c->arena, &own, sizeof own);
    selector_configure(c->selector, c->flags);
    c->target->compile_function(&(Dag){c, c->scratch, .function = function});
    arena_free(c->scratch);
    c->scratch = arena_new();
}

// A pass that gives up sets the failure.
static void compile_module(void *compilation) {
    Compilation *c = compilation;
    if (setjmp(c->escape))
        return;
    size_t length = 0;
    const char *assembly = LLVMGetModuleInlineAsm(c->module, &length);
    g_string_append_len(c->output, assembly, length);
    c->has_inline_assembly = length;
    const CodegenFlags *defaults = c->flags;
    // One run of the assembler must take the code of all.
    CodegenFlags *newest = arena_copy(c->arena, defaults, sizeof *defaults);
    for (LLVMValueRef f = LLVMGetFirstFunction(c->module); f; f = LLVMGetNextFunction(f)) {
        if (LLVMIsDeclaration(f) || LLVMGetLinkage(f) == LLVMAvailableExternallyLinkage)
            continue;
        compile_function(c, defaults, f);
        if (strverscmp(c->flags->cpu, newest->cpu) > 0)
            newest->cpu = c->flags->cpu;
    }
    c->flags = newest;
    c->target->compile_data(c);
}

static Compiled died(const Compilation *c, int signal_number) {
    char *how = signal_number == GUARD_TIMED_OUT
                    ? g_strdup("hang")
                    : wait_status_describe(W_EXITCODE(0, signal_number));
    return (Compiled){COMPILE_CRASHED, .reason = g_strdup_printf("%s, in %s", how, c->place),
                      .signature = how};
}

static Compiled compile(Backend *backend, const CompileRequest *request) {
    Native *native = (Native *)backend;
    g_autoptr(GError) error = NULL;
    Selector *selector = selector_for(native, request->flags->target, &error);
    if (!selector)
        return (Compiled){COMPILE_DECLINED, .reason = g_strdup(error->message)};
    const NativeTarget *target = selector_target(selector);
    if (request->kind == OUTPUT_ASSEMBLY && !target->has_assembly)
        return (Compiled){COMPILE_DECLINED, .reason = g_strdup("this target has no assembly")};
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) constants = g_string_new(NULL);
    Compilation c = {arena,
                     arena_new(),
                     target,
                     selector,
                     request->flags,
                     request->module,
                     LLVMGetModuleDataLayout(request->module),
                     request->kind == OUTPUT_ASSEMBLY,
                     output,
                     constants,
                     .symbols = arena_table(arena, NULL, NULL),
                     .named_symbols = arena_table(arena, g_str_hash, g_str_equal),
                     .forms = arena_table(arena, NULL, NULL)};
    int signal_number = guard_run(compile_module, &c, request->timeout_seconds);
    if (signal_number)
        c.failure = died(&c, signal_number);
    arena_free(c.scratch);
    if (c.failure.status != COMPILE_OK)
        return c.failure;
    if (request->kind == OUTPUT_ASSEMBLY)
        return (Compiled){.output = g_bytes_new(output->str, output->len)};
    return c.target->assemble(native->llvm, &c, request->timeout_seconds);
}

static bool accepts(Backend *backend, const CodegenFlags *flags, GError **error) {
    Native *native = (Native *)backend;
    return selector_for(native, flags->target, error) &&
           backend_accepts(native->llvm, flags, error);
}

static char *print(const Backend *backend, LLVMModuleRef module) {
    return backend_print(((const Native *)backend)->llvm, module);
}

static void clear(Backend *backend) {
    backend_close(((Native *)backend)->llvm);
    arena_free(((Native *)backend)->arena);
}

void native_take_firings(Backend *backend,
                         void (*visit)(const char *rule, unsigned count, void *context),
                         void *context) {
    for (size_t i = 0; backend->compile == compile && i < TARGET_COUNT; i++)
        if (((Native *)backend)->selectors[i])
            selector_take_firings(((Native *)backend)->selectors[i], visit, context);
}

Backend *native_open(const char *rules_path, GError **error) {
    Native *native = g_new0(Native, 1);
    native->arena = arena_new();
    native->llvm = builtin_llvm_open();
    native->backend = (Backend){.version = g_strdup("native " BACKSTOP_VERSION),
                                .release = backend_release(native->llvm),
                                .rules = g_strdup(rules_path),
                                .print = print,
                                .compile = compile,
                                .accepts = accepts,
                                .clear = clear};
    TablegenInput input = {rules_path,
                           .include_folders = (const char *[]){native_include_folder(), NULL}};
    if (rules_path && (!(native->own_rules = rules_load(native->arena, &input, error)) ||
                       !selector_for(native, native->own_rules->target, error))) {
        backend_close(&native->backend);
        return NULL;
    }
    return &native->backend;
}
