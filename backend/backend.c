#include "backend/driver.h"
#include "backend/llvm/directives.h"
#include "backend/native/native.h"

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

static void append_word(GString *line, const char *word) {
    static const char PLAIN[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./=_";
    g_autofree char *quoted = !*word || word[strspn(word, PLAIN)] ? g_shell_quote(word) : NULL;
    g_string_append_printf(line, "%s%s", line->len ? " " : "", quoted ? quoted : word);
}

char *backend_command(const Backend *backend, const CodegenFlags *flags, const char *path) {
    GString *line = g_string_new(NULL);
    g_auto(GStrv) arguments = codegen_llc_arguments(flags);
    if (backend->llc)
        append_word(line, backend->llc);
    else
        g_string_append(line, "backstop compile --backend native -S -o -");
    if (backend->rules) {
        append_word(line, "--rules");
        append_word(line, backend->rules);
    }
    for (char **argument = arguments; *argument; argument++) {
        if (backend->llc || g_str_has_prefix(*argument, "-m") || g_str_has_prefix(*argument, "-O"))
            append_word(line, *argument);
    }
    if (!backend->llc && flags->pic)
        append_word(line, "--relocation-model=pic");
    append_word(line, path);
    return g_string_free(line, false);
}

char *backend_print(const Backend *backend, LLVMModuleRef module) {
    return backend->print(backend, module);
}

Compiled backend_compile(Backend *backend, const CodegenFlags *flags, LLVMModuleRef module,
                         OutputKind kind, double timeout_seconds) {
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
