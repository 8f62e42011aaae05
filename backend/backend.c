#include "backend/driver.h"
#include "backend/llvm/directives.h"
#include "backend/llvm/llc.h"
#include "backend/native/native.h"
#include "support/process.h"

Backend *backend_open(const char *name, GError **error) {
    if (g_str_equal(name, "native"))
        return native_open(NULL, error);
    if (g_str_has_prefix(name, NATIVE_WITH_RULES))
        return native_open(name + strlen(NATIVE_WITH_RULES), error);
    return g_str_equal(name, "llvm") ? builtin_llvm_open() : llc_open(name, error);
}

void backend_close(Backend *backend) {
    backend->clear(backend);
    g_free(backend->version);
    g_free(backend->llc);
    g_free(backend->rules);
    g_free(backend);
}

void backend_restart(Backend *backend) {
    if (backend->restart)
        backend->restart(backend);
}

const char *backend_version(const Backend *backend) {
    return backend->version;
}

unsigned backend_release(const Backend *backend) {
    return backend->release;
}

const char *backend_llc(const Backend *backend) {
    return backend->llc;
}

bool backend_accepts(Backend *backend, const CodegenFlags *flags, GError **error) {
    return !backend->accepts || backend->accepts(backend, flags, error);
}

// The native backend gives them to the LLVM that assembles its code.
bool backend_accepts_switches(const Backend *backend, const char *switches, GError **error) {
    return !switches ||
           llc_accepts_switches(backend->llc ? backend->llc : LLVM_TOOL("llc"), switches, error);
}

char *backend_print(const Backend *backend, LLVMModuleRef module) {
    return backend->print(backend, module);
}

Compiled backend_compile(Backend *backend, const CodegenFlags *flags, LLVMModuleRef module,
                         OutputKind kind, double timeout_seconds) {
    if (flags->withheld)
        return (Compiled){
            .status = COMPILE_DECLINED,
            .reason = g_strdup_printf("the input asks for %s, which could load code or reach a "
                                      "file; if you trust it, give that with -mllvm",
                                      flags->withheld)};
    g_autofree char *directive = directives_find_unsafe(module);
    if (directive)
        return (Compiled){
            .status = COMPILE_DECLINED,
            .reason = g_strdup_printf("assembly with `%s` is not compiled, as it could read a file",
                                      directive)};
    Compiled compiled =
        backend->compile(backend, &(CompileRequest){flags, module, kind, timeout_seconds});
    if (compiled.status == COMPILE_CRASHED && codegen_declines(flags, compiled.reason)) {
        compiled.status = COMPILE_DECLINED;
        g_clear_pointer(&compiled.signature, g_free);
    }
    return compiled;
}

void compiled_clear(Compiled *compiled) {
    g_clear_pointer(&compiled->output, g_bytes_unref);
    g_clear_pointer(&compiled->reason, g_free);
    g_clear_pointer(&compiled->signature, g_free);
    g_clear_pointer(&compiled->log, g_free);
}
