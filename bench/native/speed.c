// native-speed FILE...: the CPU seconds that each backend takes to compile the files at -O2, as
// JSON. LLVM's compile server is counted, and reading the files and the rules is not.
// $TARGET names the target, and with $NATIVE_ONLY set LLVM is left out.
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "support/arena.h"

#include <stdio.h>
#include <sys/resource.h>

enum { TIMEOUT_SECONDS = 600, ROUNDS = 3 };

typedef struct Input {
    CodegenFlags flags;
    LLVMModuleRef module;
} Input;

static double cpu_seconds(int who) {
    struct rusage usage;
    getrusage(who, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
           (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static double time_backend(const char *name, OutputKind kind, const GArray *inputs) {
    Backend *backend = backend_open(name, NULL);
    backend_accepts(backend, &g_array_index(inputs, Input, 0).flags, NULL);
    double start = cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN);
    for (int i = 0; i < ROUNDS; i++) {
        FOR_EACH (Input, input, inputs) {
            g_auto(Compiled) compiled =
                backend_compile(backend, &input->flags, input->module, kind, TIMEOUT_SECONDS);
            if (compiled.status != COMPILE_OK)
                g_error("%s: %s", name, compiled.reason);
        }
    }
    double own = cpu_seconds(RUSAGE_SELF);
    backend_close(backend);
    return (own + cpu_seconds(RUSAGE_CHILDREN) - start) / ROUNDS;
}

int main(int argc, char **argv) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_autoptr(GArray) inputs = g_array_new(false, false, sizeof(Input));
    Input input = {0};
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        input.flags = (CodegenFlags){.target = g_getenv("TARGET"), .level = 2};
        if (!(input.module = module_read(context, argv[i], &input.flags, &error)))
            g_error("%s", error->message);
        g_array_append_val(inputs, input);
    }
    if (!inputs->len)
        g_error("usage: native-speed FILE...");
    printf("{\"native\": %f", time_backend("native", OUTPUT_OBJECT, inputs));
    if (g_strcmp0(input.flags.target, "hexagon") == 0)
        printf(", \"native_text\": %f", time_backend("native", OUTPUT_ASSEMBLY, inputs));
    if (!g_getenv("NATIVE_ONLY"))
        printf(", \"llvm\": %f", time_backend("llvm", OUTPUT_OBJECT, inputs));
    puts("}");
    return 0;
}
