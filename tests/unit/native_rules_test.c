// Every rule of the native backend fires on files that the lit tests also validate.
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "backend/native/native.h"

static void note_unused(const char *rule, unsigned count, void *unused) {
    if (!count)
        g_string_append_printf(unused, " %s", rule);
}

typedef struct Sample {
    const char *path, *cpu, *features;
    bool pic;
} Sample;

static const Sample HEXAGON[] = {
    {.path = TESTS_DIR "/lit/native/rules.ll"},
    {TESTS_DIR "/lit/native/rules.ll", .pic = true},
    {TESTS_DIR "/lit/native/hvx-rules.ll", .features = "+hvxv60,+hvx-length64b"},
    {TESTS_DIR "/lit/native/hvx-rules.ll", .features = "+hvxv60,+hvx-length128b"},
    {0}};
static const Sample R600[] = {{.path = TESTS_DIR "/lit/native-r600/rules.ll"},
                              {TESTS_DIR "/lit/native-r600/fma.ll", .cpu = "cypress"},
                              {0}};

static void test_each_fires(const void *samples) {
    g_autoptr(Backend) backend = backend_open("native", NULL);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    for (const Sample *sample = samples; sample->path; sample++) {
        CodegenFlags flags = {
            .cpu = sample->cpu, .features = sample->features, .level = 2, .pic = sample->pic};
        g_auto(LLVMModuleRef) module = module_read(context, sample->path, &flags, NULL);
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
    g_test_add_data_func("/native/hexagon/each-rule-fires", HEXAGON, test_each_fires);
    g_test_add_data_func("/native/r600/each-rule-fires", R600, test_each_fires);
    return g_test_run();
}
