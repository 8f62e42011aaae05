#include "backend/clang.h"

#include "support/process.h"

enum { MAX_CLANG_SECONDS = 300 };

static const char CLANG[] = LLVM_TOOL("clang");

// Debian has no C library for Hexagon. Newlib's headers take their types from the compiler, so
// they serve once they know the byte order and the size of a jmp_buf. The host's come last, for
// header-only libraries.
static const char *const COMMON_ARGUMENTS[] = {CLANG,
                                               "-S",
                                               "-emit-llvm",
                                               "-o",
                                               "-",
                                               "-w",
                                               "-fno-discard-value-names",
                                               "-nostdlibinc",
                                               "-idirafter",
                                               BACKSTOP_LIBC_HEADERS,
                                               "-D__IEEE_LITTLE_ENDIAN",
                                               "-D_JBLEN=16",
                                               "-D_JBTYPE=long long",
                                               "-idirafter",
                                               "/usr/include",
                                               NULL};

GBytes *clang_compile(const char *path, const CodegenFlags *flags, GError **error) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *cpu = g_strconcat("-mcpu=", flags->cpu, NULL);
    g_strv_builder_addv(words, (const char **)COMMON_ARGUMENTS);
    g_strv_builder_add_many(words, "-target", flags->triple, cpu,
                            (char[]){'-', 'O', '0' + flags->level, 0},
                            flags->pic ? "-fPIC" : "-fno-pic", NULL);
    g_auto(GStrv) features = g_strsplit(flags->features, ",", -1);
    for (char **feature = features; *feature; feature++)
        g_strv_builder_add_many(words, "-Xclang", "-target-feature", "-Xclang", *feature, NULL);
    if (flags->c_arguments)
        g_strv_builder_addv(words, (const char **)flags->c_arguments);
    // clang takes a leading - for a flag, and a leading @ for a file of flags.
    g_autofree char *file = g_strconcat(strchr("-@", path[0]) ? "./" : "", path, NULL);
    g_strv_builder_add(words, file);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    GBytes *output = process_output(
        &(ProcessSpec){.argv = (const char *const *)argv, .timeout_seconds = MAX_CLANG_SECONDS},
        error);
    if (!output)
        g_prefix_error(error, "%s: ", path);
    return output;
}
