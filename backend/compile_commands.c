#include "backend/compile_commands.h"

#include "backend/clang.h"
#include "backend/switches.h"
#include "support/error.h"
#include "support/file.h"
#include "support/json_struct.h"
#include "support/text.h"

enum { MAX_DATABASE_MIB = 256 };

// Flags whose value may be the next word, and how each is spelled as one word; NULL drops it.
// A folder that -I names may be read whole, so a database's folders get the long spelling.
static const char *const WITH_VALUE[][2] = {
    {"-I", "--include-directory="},
    {"-isystem", "-isystem"},
    {"-iquote", "-iquote"},
    {"-idirafter", "-idirafter"},
    {"-include-pch", "-include-pch="},
    {"-include", "--include="},
    {"-imacros", "--imacros="},
    {"--sysroot=", "--sysroot="},
    {"--sysroot", "--sysroot="},
    {"-D", "-D"},
    {"-U", "-U"},
    {"-G", "-G"},
    {"-x", "-x"},
    {"-target", "--target="},
    {"-mllvm=", "-mllvm="},
    {"-mllvm", "-mllvm="},
    {"-Xclang", "-Xclang="},
    {"-Xpreprocessor", "-Xpreprocessor="},
    {"-Xassembler", NULL},
    {"-Xlinker", NULL},
    {"--param", NULL},
    {"-o", NULL},
    {"-MF", NULL},
    {"-MT", NULL},
    {"-MQ", NULL},
    {"-MJ", NULL},
};

// These have no bearing on the code of a unit.
static const char IRRELEVANT[] =
    "^(?![-@])|^-(?:[cSvw]|pipe|M\\w*|W(?!p,).*|Wp,-M.*|pedantic.*|[lL].*|static|shared|"
    "f(?:no-)?(?:diagnostics|color-diagnostics|message-length|\\w+-prefix-map|lto).*)$";

// All that is passed on. None of it names a file to write or a program to run, and what the
// preprocessor reads is checked before it is compiled.
static const char SAFE[] =
    "^-(?:[DU].+|-include-directory=.+|i(?:system|quote|dirafter)[./].*|-(?:include|imacros)=.+|"
    "-sysroot=.+|-?std=[\\w+:]+|stdlib=[\\w+]+|ansi|pthread|nostd(?:lib)?inc(?:\\+\\+)?|"
    "xc(?:\\+\\+)?|O(?:[0-9sgz]|fast)?|G=?\\d+|g(?:[0-3]|dwarf-\\d|line-tables-only)?|"
    "[fm][\\w+-]+|mcpu=hexagon\\w+|m(?:hvx|hvx-length|small-data-threshold)=\\w+|"
    "f(?:fp-contract|fp-model|visibility|tls-model|denormal-fp-math|trivial-auto-var-init|"
    "strict-flex-arrays|pack-struct|align-functions|template-depth|constexpr-\\w+)=[\\w,-]+)$";
// The -f and -m flags that write or read files of their own, take the next word, or make no IR.
static const char UNSAFE[] =
    "^-[fm].*(?:plugin|profil|coverage|test-|module|pch|save|record|trace|stack-usage|stat|report|"
    "crash|dump|split|embed|offload|openmp|cuda|hip|sycl|xray|sanitize|thin|index|only$|dir$|"
    "codegen-data|path|file|integrated|remark|callgraph|mlir|thread-model|eabi|ultilib|trapv-"
    "handler|new-align)";
// Of those, the ones that are about code.
static const char NOT_UNSAFE[] = "static|math-only$";

typedef struct Reader {
    const char *path;
    const GivenFlags *given;
    GPtrArray *notes;
    GHashTable *noted, *seen;
    GHashTable *verdicts; // for each -f or -m flag, whether clang takes it
    GArray *builds;
} Reader;

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static void note(Reader *reader, const char *word, const char *why) {
    g_autofree char *shown = g_strescape(word, NULL);
    if (g_hash_table_add(reader->noted, g_strdup(word)))
        g_ptr_array_add(reader->notes,
                        g_strdup_printf("%s: left out %s, %s", reader->path, shown, why));
}

// Moves `*words` past one flag, and gives it as one word. NULL if it is of no use.
static char *next_flag(char ***words) {
    const char *word = *(*words)++;
    if (g_str_has_prefix(word, "-Wp,-D") && !strchr(word + strlen("-Wp,"), ','))
        return g_strdup(word + strlen("-Wp,"));
    for (size_t i = 0; i < G_N_ELEMENTS(WITH_VALUE); i++) {
        if (!g_str_has_prefix(word, WITH_VALUE[i][0]))
            continue;
        const char *value = word + strlen(WITH_VALUE[i][0]), *spelling = WITH_VALUE[i][1];
        value = !*value && **words ? *(*words)++ : value;
        // A folder's name must not make a longer flag of -isystem.
        bool needs_dot = spelling && spelling[1] == 'i' && *value != '/';
        return spelling ? g_strconcat(spelling, needs_dot ? "./" : "", value, NULL) : NULL;
    }
    return matches(IRRELEVANT, word) ? NULL : g_strdup(word);
}

// A build with GCC, or for the host, has flags that clang refuses here.
static bool clang_takes(Reader *reader, const char *flag) {
    if (!strchr("fm", flag[1]))
        return true;
    if (!g_hash_table_contains(reader->verdicts, flag))
        g_hash_table_insert(reader->verdicts, g_strdup(flag), GINT_TO_POINTER(clang_knows(flag)));
    return g_hash_table_lookup(reader->verdicts, flag);
}

static bool is_overridden(const GivenFlags *given, const char *flag) {
    return (given->has_level && flag[1] == 'O') ||
           (given->has_relocation && matches("^-f(?:no-)?(?i:pi[ce])$", flag)) ||
           (given->flags.cpu && matches("^-m(?:cpu=|v\\d)", flag));
}

static void add_flag(Reader *reader, CodegenFlags *own, GStrvBuilder *arguments, const char *flag) {
    static const char TARGET[] = "--target=", MLLVM[] = "-mllvm=";
    static const char UNTRUSTED[] = "which could reach the host; to use it, give it after --";
    if (g_str_has_prefix(flag, TARGET)) {
        const char *triple = flag + strlen(TARGET);
        own->triple = g_str_has_prefix(triple, "hexagon") ? g_intern_string(triple) : own->triple;
    } else if (g_str_has_prefix(flag, MLLVM)) {
        CodegenFlags sorted = {0};
        switches_add_untrusted(&sorted, flag + strlen(MLLVM));
        if (sorted.switches)
            g_strv_builder_add(arguments, flag);
        if (sorted.withheld)
            note(reader, flag, UNTRUSTED);
    } else if (g_str_has_prefix(flag, "-march=") || g_str_has_prefix(flag, "-mtune=")) {
        note(reader, flag, "which is for another machine");
    } else if (!matches(SAFE, flag) || (matches(UNSAFE, flag) && !matches(NOT_UNSAFE, flag))) {
        note(reader, flag, UNTRUSTED);
    } else if (!clang_takes(reader, flag)) {
        note(reader, flag, "which clang does not take for Hexagon");
    } else if (!is_overridden(reader->given, flag)) {
        g_strv_builder_add(arguments, flag);
    }
}

// As clang does, this takes the triple from a name such as hexagon-unknown-elf-clang.
static const char *triple_in_name(const char *compiler) {
    g_autofree char *triple =
        text_find("(?:^|/)(hexagon(?:-\\w+)*?)-(?:clang|[gc]\\+\\+|g?cc)[^/]*$", compiler);
    return g_intern_string(triple);
}

static void add_unit(Reader *reader, const char *folder, const char *file, char **words) {
    // With no -O, a compiler does not optimise.
    CodegenFlags own = {.level = 0};
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_autofree char *working = g_strconcat("-working-directory=", folder, NULL);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        g_strv_builder_add(arguments, working);
    // A launcher such as ccache may come before the compiler.
    for (; *words && !strchr("-@", **words); words++)
        own.triple = own.triple ? own.triple : triple_in_name(*words);
    while (*words) {
        g_autofree char *flag = next_flag(&words);
        if (flag)
            add_flag(reader, &own, arguments, flag);
    }
    if (reader->given->flags.c_arguments)
        g_strv_builder_addv(arguments, (const char **)reader->given->flags.c_arguments);
    Build build = {g_strdup(file), flags_under(own, reader->given),
                   .c_arguments = g_strv_builder_end(arguments), .is_unit = true};
    build.flags.c_arguments = build.c_arguments;
    g_autofree char *all = g_strjoinv("\n", build.c_arguments);
    g_array_append_val(reader->builds, build);
    if (!g_hash_table_add(reader->seen, g_strjoin("\n", file, all, own.triple, NULL)))
        g_array_set_size(reader->builds, reader->builds->len - 1);
}

static char **words_of(const json_t *entry) {
    const json_t *list = json_object_get(entry, "arguments");
    const char *command = json_text_at(entry, "command");
    char **words = NULL;
    if (!list)
        return command && g_shell_parse_argv(command, NULL, &words, NULL) ? words : NULL;
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_string(json_array_get(list, i)))
            return NULL;
        g_strv_builder_add(all, json_string_value(json_array_get(list, i)));
    }
    return json_array_size(list) ? g_strv_builder_end(all) : NULL;
}

static bool read_entry(Reader *reader, const json_t *entry) {
    const char *directory = json_text_at(entry, "directory");
    const char *name = json_text_at(entry, "file");
    g_auto(GStrv) words = words_of(entry);
    if (!directory || !name || !words)
        return false;
    g_autofree char *whole = g_canonicalize_filename(reader->path, NULL);
    g_autofree char *home = g_path_get_dirname(whole);
    g_autofree char *folder = g_canonicalize_filename(directory, home);
    g_autofree char *file = g_canonicalize_filename(name, folder);
    if (clang_is_source(file) && file_is_source(file))
        add_unit(reader, folder, file, words);
    else
        note(reader, file, "which is neither C nor C++");
    return true;
}

static void mark_siblings(GArray *builds) {
    g_autoptr(GHashTable) first = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < builds->len; i++) {
        Build *build = &g_array_index(builds, Build, i);
        Build *earlier = g_hash_table_lookup(first, build->path);
        if (earlier)
            earlier->has_siblings = build->has_siblings = true;
        else
            g_hash_table_insert(first, build->path, build);
    }
}

bool is_compile_commands(const char *path) {
    return g_str_has_suffix(path, ".json");
}

GArray *compile_commands_read(const char *path, const GivenFlags *given, GPtrArray *notes,
                              GError **error) {
    g_autofree char *text = file_read_text(path, MAX_DATABASE_MIB, error);
    json_error_t problem;
    json_auto_t *entries = text ? json_loads(text, 0, &problem) : NULL;
    if (text && !entries)
        fail(error, "%s:%d: %s", path, problem.line, problem.text);
    if (!entries)
        return NULL;
    g_autoptr(GHashTable) noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) verdicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) builds = builds_new();
    Reader reader = {path, given, notes, noted, seen, verdicts, builds};
    for (size_t i = 0; i < json_array_size(entries); i++) {
        if (read_entry(&reader, json_array_get(entries, i)))
            continue;
        fail(error, "%s: entry %zu needs a directory, a file, and a command or arguments", path,
             i + 1);
        return NULL;
    }
    if (!builds->len) {
        fail(error, "%s: not a compile_commands.json with a unit of C or C++", path);
        return NULL;
    }
    mark_siblings(builds);
    return g_steal_pointer(&builds);
}
