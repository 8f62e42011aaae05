#include "backend/clang.h"

#include "support/error.h"
#include "support/file.h"
#include "support/process.h"
#include "support/text.h"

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

static char **command_for(const char *path, const CodegenFlags *flags, bool lists_files) {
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
    if (lists_files)
        g_strv_builder_add_many(words, "-M", "-MG", "-MT", "files", "-ferror-limit=0", NULL);
    return g_strv_builder_end(words);
}

static bool is_in_named_folder(const char *real, const CodegenFlags *flags) {
    for (char *const *word = flags->c_arguments; word && *word; word++) {
        const char *named = g_str_has_prefix(*word, "-I") ? (*word)[2] ? *word + 2 : word[1] : NULL;
        g_autofree char *folder = named ? realpath(named, NULL) : NULL;
        if (folder && g_str_has_prefix(real, folder) && real[strlen(folder)] == '/')
            return true;
    }
    return false;
}

// What #include and #embed read shows in errors and findings. The preprocessor lists it first, as a
// rule for make, and its own errors are not shown.
static bool reads_only_sources(const char *path, const CodegenFlags *flags, GError **error) {
    g_auto(GStrv) argv = command_for(path, flags, true);
    g_auto(ProcessResult) result = {0};
    if (!process_run(
            &(ProcessSpec){.argv = (const char *const *)argv, .timeout_seconds = MAX_CLANG_SECONDS},
            &result, error))
        return false;
    g_autoptr(GPtrArray) words =
        text_find_all("((?:\\\\.|[^ \\n\\\\])+)", text_of_bytes(result.output));
    // The target and the file itself come first.
    for (unsigned i = 2; i < words->len; i++) {
        g_autofree char *name = text_replace("\\\\(.)|\\$(\\$)", "\\1\\2", words->pdata[i]);
        g_autofree char *real = realpath(name, NULL);
        if (real && !file_is_source(real) && !is_in_named_folder(real, flags))
            return fail(
                error,
                "reads %s, which is not a source file; to allow that, name its folder with -I",
                name);
    }
    return words->len || fail(error, "clang cannot list the files that it includes: %.*s",
                              (int)strcspn(result.errors, "\n"), result.errors);
}

GBytes *clang_compile(const char *path, const CodegenFlags *flags, GError **error) {
    g_auto(GStrv) argv = command_for(path, flags, false);
    GBytes *output = reads_only_sources(path, flags, error)
                         ? process_output(&(ProcessSpec){.argv = (const char *const *)argv,
                                                         .timeout_seconds = MAX_CLANG_SECONDS},
                                          error)
                         : NULL;
    if (!output)
        g_prefix_error(error, "%s: ", path);
    return output;
}
