#include "backend/llvm/cpus.h"

#include "backend/llvm/api.h"
#include "backend/llvm/machine.h"
#include "support/child.h"
#include "support/error.h"
#include "support/text.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_HELP_BYTES = 1 << 16 };

static const char CPU_ENTRY[] = "^  (\\S+) +- Select the \\S+ processor";

// LLVM prints its lists once in a process, and to standard error.
static void send_help(int channel, void *target) {
    int log = memfd_create("help", MFD_CLOEXEC);
    g_assert(log >= 0);
    dup2(log, STDERR_FILENO);
    CodegenFlags flags = {.target = target, .features = "+help"};
    codegen_resolve(&flags, NULL, NULL);
    target_machine_new(&flags);
    static char text[MAX_HELP_BYTES];
    ssize_t size = pread(log, text, sizeof text, 0);
    channel_send(channel, text, MAX(size, 0));
}

const char *cpus_builtin(const char *target) {
    static GData *texts;
    if (!g_datalist_get_data(&texts, target)) {
        Child child = child_start(send_help, (char *)target);
        g_autoptr(GBytes) text = channel_receive(child.channel, INFINITY);
        child_stop(&child);
        g_datalist_set_data(&texts, target, g_strdup(text ? text_of_bytes(text) : ""));
    }
    return g_datalist_get_data(&texts, target);
}

// Each target's CPUs come under one heading, and its features under the next.
static bool lists(const char *help, const char *heading, const char *name) {
    g_autofree char *entry = g_strdup_printf("\n  %s ", name);
    for (const char *at = strstr(help, heading); at; at = strstr(at + 1, heading)) {
        const char *found = strstr(at, entry), *next = strstr(at + 1, "\nAvailable ");
        if (found && (!next || found < next))
            return true;
    }
    return !strstr(help, heading);
}

bool cpus_has_cpu(const char *help, const char *cpu) {
    return lists(help, "Available CPUs", cpu);
}

bool cpus_has_feature(const char *help, const char *feature) {
    return lists(help, "Available features", feature);
}

static bool accept_cpu(const char *help, const char *owner, const char *cpu, GError **error) {
    if (cpus_has_cpu(help, cpu))
        return true;
    g_autoptr(GPtrArray) names = text_find_all(CPU_ENTRY, help);
    g_ptr_array_add(names, NULL);
    g_autofree char *known = g_strjoinv(", ", (char **)names->pdata);
    return fail(error, "%s has no CPU '%s'; it has %s", owner, cpu, known);
}

bool cpus_accept(const char *help, const char *owner, const CodegenFlags *flags,
                 LLVMModuleRef module, GError **error) {
    if (!accept_cpu(help, owner, flags->cpu, error))
        return false;
    for (LLVMValueRef f = module ? LLVMGetFirstFunction(module) : NULL; f;
         f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f) &&
            !accept_cpu(help, owner, codegen_function_flags(flags, f).cpu, error))
            return false;
    g_auto(GStrv) features = g_strsplit(flags->features, ",", -1);
    for (char **feature = features; *feature; feature++)
        if (!cpus_has_feature(help, *feature + 1))
            return fail(error, "%s has no feature '%s'", owner, *feature + 1);
    return true;
}

CodegenFlags cpus_nearest_builtin(CodegenFlags flags) {
    const char *help = cpus_builtin(flags.target);
    if (!cpus_has_cpu(help, flags.cpu)) {
        g_autoptr(GPtrArray) names = text_find_all(CPU_ENTRY, help);
        flags.cpu = g_intern_string(names->pdata[names->len - 1]);
    }
    g_auto(GStrv) features = g_strsplit(flags.features, ",", -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **feature = features; *feature; feature++)
        if (cpus_has_feature(help, *feature + 1))
            g_string_append_printf(kept, "%s%s", kept->len ? "," : "", *feature);
    flags.features = g_intern_string(kept->str);
    return flags;
}
