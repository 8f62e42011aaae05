// The IR's meaning against lli on the host, on generated programs that have one right result.
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "fuzz/gen/generate.h"
#include "support/process.h"
#include "verify/hexagon/target.h"
#include "verify/ir/behaviour.h"
#include "verify/validate/validate.h"

#include <llvm/Config/llvm-config.h>
#include <math.h>

enum { BATCH = 100, QUICK_BATCHES = 4, THOROUGH_BATCHES = 100, MAX_STEPS = 1000 * 1000 };

static LLVMModuleRef generate_batch(LLVMContextRef context, const CodegenFlags *flags,
                                    unsigned first) {
    const GenOptions options = {.closed = true, .release = 22};
    LLVMModuleRef module = generate_module(context, flags);
    for (unsigned seed = first; seed < first + BATCH; seed++) {
        g_autofree char *name = g_strdup_printf("f%u", seed);
        generate_function(module, name, seed, flags, &options);
    }
    validate_prepare(module);
    return module;
}

// One line for each function. The host keeps its own data layout: closed programs do not depend on
// it.
static char **results_of_lli(LLVMModuleRef module, unsigned first) {
    g_auto(LLVMModuleRef) copy = LLVMCloneModule(module);
    LLVMSetTarget(copy, "");
    LLVMSetDataLayout(copy, "");
    g_autoptr(LLVMMessage) printed = LLVMPrintModuleToString(copy);
    g_autoptr(GString) text = g_string_new(printed);
    g_string_append(text, "@format = constant [6 x i8] c\"%llx\\0A\\00\"\n"
                          "declare i32 @printf(ptr, ...)\n"
                          "define i32 @main() {\n");
    for (unsigned seed = first; seed < first + BATCH; seed++)
        g_string_append_printf(text,
                               "%%r%u = call i64 @f%u()\n"
                               "call i32 (ptr, ...) @printf(ptr @format, i64 %%r%u)\n",
                               seed, seed, seed);
    g_string_append(text, "ret i32 0\n}\n");
    const char *argv[] = {LLVM_TOOL("lli"), "-O0", NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) output = process_output(
        &(ProcessSpec){.argv = argv, .input = text->str, .input_size = text->len}, &error);
    g_assert_no_error(error);
    return g_strsplit(g_bytes_get_data(output, NULL), "\n", -1);
}

// The model reads constant globals from an object, so the module's data is compiled, and no code.
static void link_data(Program *program, const CodegenFlags *flags) {
    g_auto(LLVMModuleRef) data = LLVMCloneModule(program->module);
    for (LLVMValueRef function = LLVMGetFirstFunction(data); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function))
            module_drop_body(function);
    g_autoptr(Backend) backend = backend_open("llvm", NULL);
    g_auto(Compiled) compiled = backend_compile(backend, flags, data, OUTPUT_OBJECT, 60);
    g_assert_cmpint(compiled.status, ==, COMPILE_OK);
    void *decoder = arena_own(program->arena, HEXAGON_TARGET.decoder_new(flags->cpu, ""),
                              HEXAGON_TARGET.decoder_free);
    g_assert_nonnull(HEXAGON_TARGET.link(decoder, program, compiled.output, flags->triple, "",
                                         LLVM_VERSION_MAJOR, NULL));
}

// The result in hexadecimal, or what kept the model from one.
static const char *result_of_model(Program *program, LLVMValueRef value) {
    const Function *function = function_new(program->arena, program, value);
    if (function->problem)
        return function->problem;
    g_autoptr(Inputs) inputs = inputs_new(1);
    g_autoptr(Terms) terms = terms_new(inputs);
    Layout layout = layout_fixed(program->image, DEFAULT_STACK_POINTER);
    const Behaviour *run = ir_run(&(Setting){.terms = terms,
                                             .function = function,
                                             .layout = &layout,
                                             .placement = placement_new(program->arena, function),
                                             .limits = {UINT_MAX - 1, MAX_STEPS, INFINITY, NULL}});
    if (run->undefined->len || run->gaps->len || run->events->len != 1)
        return "no result";
    Lane lane = g_array_index(run->events, Event, 0).values[0].lanes[0];
    return t_evaluate(lane.poison, inputs) ? "poison"
                                           : arena_printf(program->arena, "%" G_GINT64_MODIFIER "x",
                                                          (guint64)t_evaluate(lane.bits, inputs));
}

static void agrees_with_lli(void) {
    CodegenFlags flags = {0};
    g_assert_true(codegen_resolve(&flags, NULL, NULL));
    unsigned seeds = BATCH * (g_test_thorough() ? THOROUGH_BATCHES : QUICK_BATCHES);
    for (unsigned first = 0; first < seeds; first += BATCH) {
        g_auto(LLVMContextRef) context = LLVMContextCreate();
        g_auto(LLVMModuleRef) module = generate_batch(context, &flags, first);
        g_auto(GStrv) expected = results_of_lli(module, first);
        g_assert_cmpuint(g_strv_length(expected), ==, BATCH + 1);
        g_autoptr(Arena) arena = arena_new();
        Program *program = program_new(arena, module);
        link_data(program, &flags);
        for (unsigned i = 0; i < BATCH; i++) {
            const char *name = arena_printf(arena, "f%u", first + i);
            const char *actual = result_of_model(program, LLVMGetNamedFunction(module, name));
            if (!g_str_equal(actual, expected[i])) {
                g_test_message("seed %u: lli gives %s, the model %s", first + i, expected[i],
                               actual);
                g_test_fail();
            }
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ir/agrees-with-lli", agrees_with_lli);
    return g_test_run();
}
