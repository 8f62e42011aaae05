#include "cli/options.h"

#include "backend/build.h"
#include "backend/module.h"
#include "backend/switches.h"
#include "support/error.h"
#include "triage/input_file.h"

enum { DEFAULT_LEVEL = 2, DEFAULT_TIMEOUT_SECONDS = 10, MAX_JOBS = 1024, MAX_SHARDS = 1 << 20 };
static const double MAX_TIMEOUT_SECONDS = 1e6;

// llc spells these with one dash.
static const char *const LLC_FLAGS[] = {"-march",   "-mcpu",  "-mattr",
                                        "-mtriple", "-mllvm", "-relocation-model"};

bool options_parse_number(const char *flag, const char *text, unsigned least, unsigned most,
                          unsigned *number, GError **error) {
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL))
        return fail(error, "%s takes a number from %u to %u, not '%s'", flag, least, most, text);
    *number = value;
    return true;
}

bool options_parse_seconds(const char *flag, const char *text, double most, double *seconds,
                           GError **error) {
    char *end = NULL;
    *seconds = g_ascii_strtod(text, &end);
    return (!*end && *seconds > 0 && *seconds <= most) ||
           fail(error, "%s takes a positive number of seconds, not '%s'", flag, text);
}

static gboolean set_name(const char *flag, const char *text, void *data, G_GNUC_UNUSED GError **_) {
    Options *options = data;
    const struct {
        const char *flag;
        const char **field;
    } fields[] = {
        {"--target", &options->flags.target},  {"--march", &options->flags.target},
        {"--mtriple", &options->flags.triple}, {"--mcpu", &options->flags.cpu},
        {"--baseline", &options->baseline},    {"--base", &options->base},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        if (g_str_equal(flag, fields[i].flag))
            *fields[i].field = g_intern_string(text);
    return true;
}

static gboolean set_rules(G_GNUC_UNUSED const char *flag, const char *text, void *data,
                          G_GNUC_UNUSED GError **error) {
    g_autofree char *path = g_canonicalize_filename(text, NULL);
    g_autofree char *name = g_strconcat(NATIVE_WITH_RULES, path, NULL);
    ((Options *)data)->backend = g_intern_string(name);
    return true;
}

static gboolean set_backend(G_GNUC_UNUSED const char *flag, const char *text, void *data,
                            GError **error) {
    Options *options = data;
    if (g_str_has_prefix(options->backend, NATIVE_WITH_RULES))
        return g_str_equal(text, "native") || fail(error, "--rules is for --backend native");
    options->backend = g_intern_string(text);
    return true;
}

static gboolean add_features(G_GNUC_UNUSED const char *flag, const char *text, void *data,
                             G_GNUC_UNUSED GError **error) {
    CodegenFlags *flags = &((Options *)data)->flags;
    g_autofree char *all = flags->features ? g_strjoin(",", flags->features, text, NULL) : NULL;
    flags->features = g_intern_string(all ? all : text);
    return true;
}

static gboolean add_switch(const char *flag, const char *text, void *data, GError **error) {
    CodegenFlags *flags = &((Options *)data)->flags;
    if (text[0] != '-' || !text[1] || strpbrk(text, " \t\r\n"))
        return fail(error, "%s takes one of llc's options, as -name or -name=value, not '%s'",
                    flag + 1, text);
    flags->switches = switches_join(flags->switches, text + (text[1] == '-'));
    return true;
}

// Takes `word`.
static void pass_to_clang(Options *options, char *word) {
    if (!options->c_arguments)
        options->c_arguments = g_ptr_array_new_null_terminated(0, g_free, true);
    g_ptr_array_add(options->c_arguments, word);
    options->flags.c_arguments = (char **)options->c_arguments->pdata;
}

static gboolean add_c_argument(const char *flag, const char *text, void *data,
                               G_GNUC_UNUSED GError **error) {
    bool defines = g_str_equal(flag, "-D") || g_str_equal(flag, "--define");
    pass_to_clang(data, g_strconcat(defines ? "-D" : "-I", text, NULL));
    return true;
}

static gboolean set_level(const char *flag, const char *text, void *data, GError **error) {
    ((Options *)data)->level_given = true;
    return flags_read_level(&((Options *)data)->flags, text) ||
           fail(error, "%s takes a number from 0 to 3, s or z, not '%s'", flag, text);
}

static gboolean set_relocation(const char *flag, const char *text, void *data, GError **error) {
    bool pic = g_str_equal(text, "pic");
    ((Options *)data)->flags.pic = pic;
    ((Options *)data)->relocation_given = true;
    return pic || g_str_equal(text, "static") ||
           fail(error, "%s takes static or pic, not '%s'", flag, text);
}

static gboolean set_timeout(const char *flag, const char *text, void *data, GError **error) {
    return options_parse_seconds(flag, text, MAX_TIMEOUT_SECONDS,
                                 &((Options *)data)->timeout_seconds, error);
}

static gboolean set_jobs(const char *flag, const char *text, void *data, GError **error) {
    return options_parse_number(flag, text, 1, MAX_JOBS, &((Options *)data)->jobs, error);
}

static gboolean set_shard(const char *flag, const char *text, void *data, GError **error) {
    Options *options = data;
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    if (g_strv_length(parts) != 2 ||
        !options_parse_number(flag, parts[1], 1, MAX_SHARDS, &options->shards, NULL) ||
        !options_parse_number(flag, parts[0], 1, options->shards, &options->shard, NULL))
        return fail(error, "%s takes I/N with I from 1 to N, not '%s'", flag, text);
    options->shard--;
    return true;
}

static gboolean set_json(G_GNUC_UNUSED const char *flag, G_GNUC_UNUSED const char *text, void *data,
                         G_GNUC_UNUSED GError **error) {
    ((Options *)data)->json = true;
    return true;
}

static const struct SharedFlag {
    OptionGroup group;
    char letter;
    const char *name;
    GOptionArgFunc set;
    const char *value, *help;
} SHARED_FLAGS[] = {
    {OPTIONS_TARGET, 0, "target", set_name, "NAME", "Target (the module's triple, else hexagon)"},
    {OPTIONS_TARGET, 0, "march", set_name, "NAME", "The same, as llc spells it"},
    {OPTIONS_TARGET, 0, "mtriple", set_name, "TRIPLE", "Target triple, as for llc"},
    {OPTIONS_TARGET, 0, "mcpu", set_name, "CPU", "Processor (hexagonv67 or redwood)"},
    {OPTIONS_TARGET, 0, "mattr", add_features, "LIST", "Features, as for llc"},
    {OPTIONS_BACKEND, 0, "backend", set_backend, "llvm|native|LLC",
     "The built-in LLVM (default), backstop's own, or an llc"},
    {OPTIONS_BASE, 0, "base", set_name, "llvm|native|LLC",
     "The backend before a patch: fail only on what has changed"},
    {OPTIONS_BACKEND, 0, "rules", set_rules, "FILE.td", "The native backend, with these rules"},
    {OPTIONS_BACKEND, 'O', "opt-level", set_level, "N", "-O0 to -O3, -Os or -Oz (2)"},
    {OPTIONS_BACKEND, 0, "mllvm", add_switch, "FLAG", "Pass one of llc's options to the backend"},
    {OPTIONS_BACKEND, 0, "relocation-model", set_relocation, "MODEL", "static (default) or pic"},
    {OPTIONS_BACKEND, 0, "timeout", set_timeout, "SECONDS", "Time limit for each item"},
    {OPTIONS_C, 'I', "include", add_c_argument, "DIR", "Where included files are"},
    {OPTIONS_C, 'D', "define", add_c_argument, "MACRO", "Define a preprocessor macro"},
    {OPTIONS_RESULTS, 0, "json", set_json, NULL, "Print JSON Lines"},
    {OPTIONS_RESULTS, 0, "baseline", set_name, "FILE",
     "Fail only on faults not in this --json run"},
    {OPTIONS_PARALLEL, 'j', "jobs", set_jobs, "N", "Worker processes (one for each core)"},
    {OPTIONS_PARALLEL, 0, "shard", set_shard, "I/N", "Do only part I of N"},
};

static bool is_llc_flag(const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(LLC_FLAGS); i++) {
        size_t length = strlen(LLC_FLAGS[i]);
        if (g_str_has_prefix(word, LLC_FLAGS[i]) && (word[length] == '=' || !word[length]))
            return true;
    }
    return false;
}

// Respells what compilers accept and GLib does not: -mcpu=x, and -O2 or -Idir in one word.
// Moves `*rest` to the "--", or to the end, and leaves out what follows if that is for clang.
static char **respell(char ***rest, bool has_clang) {
    char **argv = *rest;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (; *argv && !g_str_equal(*argv, "--"); argv++) {
        const char *word = *argv;
        if ((g_str_equal(word, "-mllvm") || g_str_equal(word, "--mllvm")) && argv[1]) {
            g_autofree char *joined = g_strconcat("--mllvm=", *++argv, NULL);
            g_strv_builder_add(words, joined);
        } else if (is_llc_flag(word)) {
            g_autofree char *long_form = g_strconcat("-", word, NULL);
            g_strv_builder_add(words, long_form);
        } else if (word[0] == '-' && word[1] && strchr("OIDj", word[1]) && word[2]) {
            g_strv_builder_add_many(words, (char[]){'-', word[1], 0}, word + 2, NULL);
        } else {
            g_strv_builder_add(words, word);
        }
    }
    if (!has_clang)
        g_strv_builder_addv(words, (const char **)argv);
    *rest = argv;
    return g_strv_builder_end(words);
}

static void free_words(void *words) {
    g_strfreev(words);
}

static void own_values(Arena *arena, const GOptionEntry *entries) {
    for (const GOptionEntry *entry = entries; entry && entry->long_name; entry++) {
        if (entry->arg == G_OPTION_ARG_STRING || entry->arg == G_OPTION_ARG_FILENAME)
            arena_own(arena, *(char **)entry->arg_data, g_free);
        else if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
            arena_own(arena, *(char ***)entry->arg_data, free_words);
    }
}

// Only the backend knows which CPUs, features and switches there are. A flag that it lacks is then
// bad usage for every command, and no input's fault.
static bool backend_knows_flags(const Options *options, GError **error) {
    CodegenFlags flags = options->flags;
    bool has_names = flags.cpu || flags.features;
    if (!has_names && !flags.switches)
        return true;
    bool is_native = g_str_equal(options->backend, "native") ||
                     g_str_has_prefix(options->backend, NATIVE_WITH_RULES);
    g_autoptr(Backend) backend = backend_open(is_native ? "llvm" : options->backend, error);
    return backend && backend_accepts_switches(backend, flags.switches, error) &&
           (!has_names ||
            (codegen_resolve(&flags, NULL, error) && backend_accepts(backend, &flags, error)));
}

// Once any help is printed, GLib uses standard output only to repeat a failed assertion, which
// would spoil --json. The native backend survives one.
static void print_nothing(G_GNUC_UNUSED const char *text) {}

bool options_parse(Options *options, const CommandUsage *usage, char **argv, GError **error) {
    options->flags.level = DEFAULT_LEVEL;
    options->backend = "llvm";
    options->jobs = g_get_num_processors();
    options->shards = 1;
    if (options->timeout_seconds == 0)
        options->timeout_seconds = DEFAULT_TIMEOUT_SECONDS;

    GOptionGroup *group = g_option_group_new("", "", "", options, NULL);
    if (usage->entries)
        g_option_group_add_entries(group, usage->entries);
    for (size_t i = 0; i < G_N_ELEMENTS(SHARED_FLAGS); i++) {
        const struct SharedFlag *flag = &SHARED_FLAGS[i];
        GOptionEntry entries[2] = {
            {flag->name, flag->letter, flag->value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
             G_OPTION_ARG_CALLBACK, (void *)flag->set, flag->help, flag->value}};
        if (usage->groups & flag->group)
            g_option_group_add_entries(group, entries);
    }
    GOptionEntry rest[2] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->arguments, NULL, NULL}};
    g_option_group_add_entries(group, rest);

    g_autofree char *program = g_strconcat("backstop ", argv[0], NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(usage->arguments);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_description(context, usage->examples);
    g_option_context_set_main_group(context, group);
    bool has_clang = usage->groups & OPTIONS_C &&
                     !g_strv_contains((const char *[]){"run", "prove", NULL}, argv[0]);
    g_auto(GStrv) words = respell(&argv, has_clang);
    if (!g_option_context_parse_strv(context, &words, error))
        return false;
    g_set_print_handler(print_nothing);
    for (; has_clang && argv[0] && argv[1]; argv++)
        pass_to_clang(options, g_strdup(argv[1]));
    if (!options->arguments)
        options->arguments = g_new0(char *, 1);
    options->values = arena_new();
    own_values(options->values, usage->entries);
    own_values(options->values, rest);
    return backend_knows_flags(options, error);
}

void options_clear(Options *options) {
    arena_free(options->values);
    g_clear_pointer(&options->c_arguments, g_ptr_array_unref);
}

char **options_values_of(const Options *options, const char *flag) {
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    for (char *const *word = options->flags.c_arguments; word && *word; word++)
        if (g_str_has_prefix(*word, flag))
            g_strv_builder_add(values, *word + strlen(flag));
    return g_strv_builder_end(values);
}

LLVMModuleRef options_read_module(const Options *options, LLVMContextRef context, const char *path,
                                  CodegenFlags *flags, GError **error) {
    g_auto(InputFile) input = {0};
    if (!input_file_read(&input, path, error))
        return NULL;
    *flags = finding_flags_under(input.header, options->flags, options->level_given,
                                 options->relocation_given);
    return module_load(context, path, input.contents, flags, error);
}
