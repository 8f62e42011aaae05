#include "backend/clang.h"

#include "backend/build.h"
#include "backend/switches.h"
#include "support/error.h"
#include "support/file.h"
#include "support/process.h"
#include "support/text.h"

enum { MAX_CLANG_SECONDS = 300 };

static const char CLANG[] = LLVM_TOOL("clang");

static const char *const COMMON_ARGUMENTS[] = {
    CLANG, "-S", "-emit-llvm", "-o", "-", "-w", "-fno-discard-value-names", NULL};

// Debian has no C library for Hexagon. Newlib's headers take their types from the compiler, so
// they serve once they know the byte order and the size of a jmp_buf. The host's come last, for
// header-only libraries.
static const char *const STAND_IN_LIBRARY[] = {"-nostdlibinc",
                                               "-idirafter",
                                               BACKSTOP_LIBC_HEADERS,
                                               "-D__IEEE_LITTLE_ENDIAN",
                                               "-D_JBLEN=16",
                                               "-D_JBTYPE=long long",
                                               "-idirafter",
                                               "/usr/include",
                                               NULL};

// The headers of the host's libstdc++ serve in the same way, without their part for glibc.
static const char *const STAND_IN_CXX_LIBRARY[] = {"-idirafter",
                                                   BACKSTOP_CXX_HEADERS,
                                                   "-idirafter",
                                                   BACKSTOP_CXX_CONFIG_HEADERS,
                                                   "-D_GLIBCXX_OS_DEFINES",
                                                   "-D_GLIBCXX_GTHREAD_USE_WEAK=0",
                                                   "-D_LDBL_EQ_DBL",
                                                   "-D_POSIX_THREADS",
                                                   "-D_POSIX_TIMEOUTS",
                                                   "-D_UNIX98_THREAD_MUTEX_ATTRIBUTES",
                                                   NULL};

bool clang_is_source(const char *path) {
    return g_regex_match_simple("\\.(c|cc|cpp|cxx|c\\+\\+|C)\\z", path, G_REGEX_RAW, 0);
}

bool clang_knows(const char *flag) {
    // HVX is on, since its other flags are refused without it.
    const char *argv[] = {CLANG, "-###", "--target=hexagon", "-mhvx", flag, "-c", "-xc", "-", NULL};
    g_auto(ProcessResult) result = {0};
    return process_run(&(ProcessSpec){.argv = argv, .timeout_seconds = MAX_CLANG_SECONDS}, &result,
                       NULL) &&
           !strstr(result.errors, "error: ");
}

// What follows the last of clang's arguments that starts with `prefix`, or NULL.
static const char *argument_after(const CodegenFlags *flags, const char *prefix) {
    const char *value = NULL;
    for (char *const *word = flags->c_arguments; word && *word; word++)
        value = g_str_has_prefix(*word, prefix) ? *word + strlen(prefix) : value;
    return value;
}

static char **command_for(const char *path, const CodegenFlags *flags, bool lists_files) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *cpu = g_strconcat("-mcpu=", flags->cpu, NULL);
    g_autofree char *level = g_strconcat("-O", flags_level_name(flags), NULL);
    g_strv_builder_addv(words, (const char **)COMMON_ARGUMENTS);
    bool has_library = argument_after(flags, "--sysroot");
    if (!has_library && !g_str_has_suffix(path, ".c"))
        g_strv_builder_addv(words, (const char **)STAND_IN_CXX_LIBRARY);
    if (!has_library)
        g_strv_builder_addv(words, (const char **)STAND_IN_LIBRARY);
    g_strv_builder_add_many(words, "-target", flags->triple, cpu, level,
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
        g_strv_builder_add_many(words, "-M", "-MG", "-MT", "files", "-ferror-limit=0", "-v", NULL);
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
static bool reads_only_sources(const ProcessResult *listing, const CodegenFlags *flags,
                               GError **error) {
    g_autoptr(GPtrArray) words =
        text_find_all("((?:\\\\.|[^ \\n\\\\])+)", text_of_bytes(listing->output));
    const char *folder = argument_after(flags, "-working-directory=");
    // The target and the file itself come first.
    for (unsigned i = 2; i < words->len; i++) {
        g_autofree char *name = text_replace("\\\\(.)|\\$(\\$)", "\\1\\2", words->pdata[i]);
        g_autofree char *whole =
            folder && *name != '/' ? g_build_filename(folder, name, NULL) : g_strdup(name);
        g_autofree char *real = realpath(whole, NULL);
        // The standard headers of C++ have no suffix.
        if (real && !file_is_source(real) && !strstr(real, "/include/c++/") &&
            !is_in_named_folder(real, flags))
            return fail(
                error,
                "reads %s, which is not a source file; to allow that, name its folder with -I",
                name);
    }
    g_autofree char *refusal = text_find("^clang\\S*: error: (.*)", listing->errors);
    if (refusal)
        return fail(error, "clang: %s", refusal);
    g_autofree char *cause = text_find("^(.*error: .*)", listing->errors);
    return words->len ||
           fail(error, "clang cannot list the files that it includes: %s", cause ? cause : "");
}

// The arguments are the user's, or have been found safe. Any other switch may be text of theirs
// that only looks like one.
static void add_switch(CodegenFlags *flags, const char *word) {
    if (flags->c_arguments && g_strv_contains((const char *const *)flags->c_arguments, word) &&
        !strchr(word, ' '))
        flags->switches = switches_join(flags->switches, word);
    else
        switches_add_untrusted(flags, word);
}

// Reads the line by which clang's driver starts the compiler proper. Features are left out, since
// each function has them as an attribute.
static void adopt_backend_flags(CodegenFlags *flags, const char *log) {
    static const char *const AS_SWITCHES[][2] = {{"-ffunction-sections", "-function-sections"},
                                                 {"-fdata-sections", "-data-sections"},
                                                 {"-ffp-contract=fast", "-fp-contract=fast"}};
    g_autofree char *line = text_find("^ \\S.* -cc1 (-triple .*)", log);
    // It quotes as no shell does: an apostrophe is a letter like any other.
    g_autoptr(GPtrArray) all = text_find_all("(\"(?:\\\\.|[^\"\\\\])*+\"|\\S+)", line ? line : "");
    g_ptr_array_add(all, NULL);
    char **words = (char **)all->pdata;
    const char *given = flags->switches;
    flags->switches = NULL;
    for (char **word = words; word[0] && word[1]; word++) {
        if (word == words && codegen_target_of(word[1]))
            flags->triple = g_intern_string(word[1]);
        else if (g_str_equal(*word, "-target-cpu"))
            flags->cpu = g_intern_string(word[1]);
        else if (g_str_equal(*word, "-mrelocation-model"))
            flags->pic = g_str_equal(word[1], "pic");
        else if (g_str_equal(*word, "-mllvm"))
            add_switch(flags, *++word);
        else if (g_str_has_prefix(*word, "-O") && !flags_read_level(flags, *word + 2))
            flags_read_level(flags, g_str_equal(*word, "-Og") || !(*word)[2] ? "1" : "3");
        for (size_t i = 0; i < G_N_ELEMENTS(AS_SWITCHES); i++)
            if (g_str_equal(*word, AS_SWITCHES[i][0]))
                flags->switches = switches_join(flags->switches, AS_SWITCHES[i][1]);
    }
    flags->switches = switches_join(flags->switches, given);
}

GBytes *clang_compile(const char *path, CodegenFlags *flags, GError **error) {
    if (!codegen_resolve(flags, NULL, error))
        return NULL;
    g_auto(GStrv) list = command_for(path, flags, true);
    g_auto(GStrv) compile = command_for(path, flags, false);
    ProcessSpec spec = {.argv = (const char *const *)list, .timeout_seconds = MAX_CLANG_SECONDS};
    g_auto(ProcessResult) listing = {0};
    GBytes *output = NULL;
    if (process_run(&spec, &listing, error) && reads_only_sources(&listing, flags, error)) {
        adopt_backend_flags(flags, listing.errors);
        spec.argv = (const char *const *)compile;
        output = process_output(&spec, error);
    }
    if (!output)
        g_prefix_error(error, "%s: ", path);
    return output;
}
