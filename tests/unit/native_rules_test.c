// Every rule of the native backend fires on the file that lit/native also validates.
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "backend/native/native.h"

static void note_unused(const char *rule, unsigned count, void *unused) {
    if (!count)
        g_string_append_printf(unused, " %s", rule);
}

static void test_each_fires(void) {
    g_autoptr(Backend) backend = backend_open("native", NULL);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    for (int pic = 0; pic < 2; pic++) {
        CodegenFlags flags = {.level = 2, .pic = pic};
        g_auto(LLVMModuleRef) module =
            module_read(context, TESTS_DIR "/lit/native/rules.ll", &flags, NULL);
        g_assert_nonnull(module);
        g_auto(Compiled) compiled = backend_compile(backend, &flags, module, OUTPUT_OBJECT, 60);
        g_assert_cmpstr(compiled.reason, ==, NULL);
    }
    g_autoptr(GString) unused = g_string_new(NULL);
    native_take_firings(backend, note_unused, unused);
    g_assert_cmpstr(unused->str, ==, "");
    // The counts start again, so the check above could have failed.
    native_take_firings(backend, note_unused, unused);
    g_assert_nonnull(strstr(unused->str, " add_i32 "));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/native/each-rule-fires", test_each_fires);
    return g_test_run();
}
