// The time that a backend gets before it has hung.
#include "backend/llvm/api.h"
#include "reducers/program.h"
#include "verify/validate/validate.h"

static double seconds_for(const char *type, double timeout) {
    g_autofree char *text = g_strdup_printf("define void @f(ptr %%p, ptr %%q) {\n"
                                            "  %%v = load %s, ptr %%p\n"
                                            "  store %s %%v, ptr %%q\n"
                                            "  ret void\n"
                                            "}\n",
                                            type, type);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, text, NULL);
    return validate_compile_seconds(&(ValidateOptions){.timeout_seconds = timeout}, module);
}

static void test_timeout(void) {
    g_assert_cmpfloat(seconds_for("i32", 0.1), ==, seconds_for("i32", 10));
    g_assert_cmpfloat(seconds_for("i32", 600), >=, 600);
}

// llc takes several seconds over the first of these.
static void test_large_values(void) {
    static const char *const TYPES[] = {"[4000 x i32]", "{i8, [40 x [100 x i8]]}", "<4000 x i32>",
                                        "i65536"};
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++)
        g_assert_cmpfloat(seconds_for(TYPES[i], 2), >, 60);
    g_assert_cmpfloat(seconds_for("<128 x i8>", 2), ==, seconds_for("i32", 2));
    g_assert_cmpfloat(seconds_for("[4000000000 x [4000000000 x i8]]", 2), <, 3600);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/compile_seconds/timeout", test_timeout);
    g_test_add_func("/compile_seconds/large_values", test_large_values);
    return g_test_run();
}
