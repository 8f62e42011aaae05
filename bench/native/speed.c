// native-speed FILE...: the CPU seconds that each backend takes to compile each file at -O2, as
// JSON Lines. LLVM's compile server is counted, and reading the file and the rules is not.
#include "backend/llvm/api.h"
#include "backend/module.h"

#include <stdio.h>
#include <sys/resource.h>

enum { TIMEOUT_SECONDS = 600, ROUNDS = 3 };

static double cpu_seconds(int who) {
    struct rusage usage;
    getrusage(who, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
           (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static double time_backend(const char *name, OutputKind kind, const CodegenFlags *flags,
                           LLVMModuleRef module) {
    Backend *backend = backend_open(name, NULL);
    backend_accepts(backend, flags, NULL);
    double start = cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN);
    for (int i = 0; i < ROUNDS; i++) {
        g_auto(Compiled) compiled = backend_compile(backend, flags, module, kind, TIMEOUT_SECONDS);
        if (compiled.status != COMPILE_OK)
            g_error("%s: %s", name, compiled.reason);
    }
    double own = cpu_seconds(RUSAGE_SELF);
    backend_close(backend);
    return (own + cpu_seconds(RUSAGE_CHILDREN) - start) / ROUNDS;
}

int main(int argc, char **argv) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    bool is_alone = g_getenv("NATIVE_ONLY");
    for (int i = 1; i < argc; i++) {
        CodegenFlags flags = {.level = 2};
        g_autoptr(GError) error = NULL;
        g_auto(LLVMModuleRef) module = module_read(context, argv[i], &flags, &error);
        if (!module)
            g_error("%s", error->message);
        printf("{\"native_text\": %f", time_backend("native", OUTPUT_ASSEMBLY, &flags, module));
        printf(", \"native\": %f", time_backend("native", OUTPUT_OBJECT, &flags, module));
        if (!is_alone)
            printf(", \"llvm\": %f", time_backend("llvm", OUTPUT_OBJECT, &flags, module));
        puts("}");
    }
    return 0;
}
