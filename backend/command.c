#include "backend/command.h"

#include "backend/build.h"
#include "backend/clang.h"
#include "backend/llvm/llc.h"
#include "support/file.h"

static void append_word(GString *line, const char *word) {
    static const char PLAIN[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./=_";
    g_autofree char *quoted = !*word || word[strspn(word, PLAIN)] ? g_shell_quote(word) : NULL;
    g_string_append_printf(line, "%s%s", line->len ? " " : "", quoted ? quoted : word);
}

static void append_words(GString *line, char *const *words) {
    for (; words && *words; words++)
        append_word(line, *words);
}

// A program takes a leading - for a flag, and llc a leading @ for a file of flags.
static char *as_argument(const char *path) {
    return g_strconcat(strchr("-@", path[0]) && path[1] ? "./" : "", path, NULL);
}

static void append_llc(GString *line, const Backend *backend, const CodegenFlags *flags,
                       bool has_crashed) {
    g_auto(GStrv) arguments = codegen_llc_arguments(flags);
    append_word(line, backend->llc);
    append_words(line, arguments);
    g_string_append(line, has_crashed ? " -filetype=obj -o /dev/null" : "");
}

// Up to the path.
static void append_compile(GString *line, const Backend *backend, const CodegenFlags *flags,
                           bool has_crashed) {
    g_auto(GStrv) arguments = flags_arguments(flags);
    g_string_append(line, " compile --backend");
    append_word(line, backend->llc ? backend->llc : "native");
    g_string_append(line, backend->llc  ? " --emit-llvm"
                          : has_crashed ? " -o /dev/null"
                                        : " -S -o -");
    if (backend->rules)
        append_words(line, (char *[]){"--rules", backend->rules, NULL});
    append_words(line, arguments);
}

char *command_for_ir(const Backend *backend, const CodegenFlags *flags, const char *path,
                     bool has_crashed) {
    GString *line = g_string_new(backend->llc ? NULL : "backstop");
    g_autofree char *file = as_argument(path);
    (backend->llc ? append_llc : append_compile)(line, backend, flags, has_crashed);
    append_word(line, file);
    return g_string_free(line, false);
}

// This program, by its name alone if $PATH leads to it.
static char *own_name(void) {
    g_autofree char *own = realpath("/proc/self/exe", NULL);
    g_autofree char *found = g_find_program_in_path("backstop");
    g_autofree char *real = found ? realpath(found, NULL) : NULL;
    return g_strdup(own && g_strcmp0(own, real) != 0 ? own : "backstop");
}

char *command_for_input(const Backend *backend, const CodegenFlags *flags, const char *path,
                        const char *function, bool has_crashed) {
    g_autofree char *file = as_argument(path);
    bool is_source = clang_is_source(path);
    // Left to itself, llc would write over the .s beside the user's file.
    const char *output = has_crashed ? "" : " -o -";
    GString *line = g_string_new(NULL);
    if (backend->llc && !is_source && !function && !flags->rewrites_ir &&
        (file_is_stream(path) || llc_reads(backend->llc, flags, file))) {
        append_llc(line, backend, flags, has_crashed);
        g_string_append(line, output);
        append_word(line, file);
        return g_string_free(line, false);
    }
    g_autofree char *program = own_name();
    append_word(line, program);
    append_compile(line, backend, flags, has_crashed);
    if (function)
        append_words(line, (char *[]){"--function", (char *)function, NULL});
    append_word(line, file);
    if (is_source && flags->c_arguments && *flags->c_arguments) {
        append_word(line, "--");
        append_words(line, flags->c_arguments);
    }
    if (backend->llc) {
        g_string_append(line, " |");
        append_llc(line, backend, flags, has_crashed);
        g_string_append(line, output);
    }
    return g_string_free(line, false);
}
