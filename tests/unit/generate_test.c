#include "backend/llvm/api.h"
#include "fuzz/gen/generate.h"

#include <llvm-c/Analysis.h>

enum { SEEDS = 3000 };

static char *program(uint64_t seed, const GenOptions *options) {
    CodegenFlags flags = generate_flags(seed, options);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = generate_module(context, &flags);
    generate_function(module, "f", seed, &flags, options);
    g_autoptr(LLVMMessage) problem = NULL;
    g_autoptr(LLVMMessage) text = LLVMPrintModuleToString(module);
    if (LLVMVerifyModule(module, LLVMReturnStatusAction, &problem))
        g_error("seed %" G_GUINT64_FORMAT ": %s\n%s", seed, problem, text);
    return g_strdup(text);
}

static void programs_are_valid(void) {
    const GenOptions variants[] = {{.release = 22}, {.closed = true}, {.size = 100}};
    for (uint64_t seed = 0; seed < (g_test_thorough() ? 100 * SEEDS : SEEDS); seed++)
        g_free(program(seed, &variants[seed % 10 < 7 ? 0 : seed % 10 < 9 ? 1 : 2]));
}

static void r600_programs_are_valid(void) {
    for (uint64_t seed = 0; seed < (g_test_thorough() ? 100 * SEEDS : SEEDS / 2); seed++)
        g_free(program(
            seed,
            &(GenOptions){.release = 22, .size = seed % 10 ? 0 : 100, .flags.target = "r600"}));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/generate/valid", programs_are_valid);
    g_test_add_func("/generate/r600", r600_programs_are_valid);
    return g_test_run();
}
