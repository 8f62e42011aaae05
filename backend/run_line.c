#include "backend/run_line.h"

#include "backend/llvm/cpus.h"
#include "backend/switches.h"
#include "support/text.h"

enum { DEFAULT_LEVEL = 2 };

static const char MARK[] = "RUN:";

static const char *add_features(const char *features, const char *more) {
    g_autofree char *joined = features ? g_strjoin(",", features, more, NULL) : g_strdup(more);
    return g_intern_string(joined);
}

static void read_option(Build *build, const char *word) {
    CodegenFlags *flags = &build->flags;
    const char *start = word + strspn(word, "-"), *end = strchrnul(start, '=');
    const char *value = end + (*end != 0);
    g_autofree char *name = g_strndup(start, end - start);
    // -mv65 stands for -mcpu=hexagonv65.
    g_autofree char *cpu = text_replace("^m(v\\d+t?)$", "hexagon\\1", name);
    if (g_str_equal(name, "mtriple"))
        flags->triple = g_intern_string(value);
    else if (g_str_equal(name, "march"))
        flags->target = g_intern_string(value);
    else if (g_str_equal(name, "mcpu"))
        flags->cpu = *value ? g_intern_string(value) : NULL;
    else if (!g_str_equal(name, cpu))
        flags->cpu = g_intern_string(cpu);
    else if (g_str_equal(name, "mattr"))
        flags->features = add_features(flags->features, value);
    else if (g_str_equal(name, "mhvx") && !*value)
        flags->features = add_features(flags->features, "+hvx");
    else if (g_str_equal(name, "relocation-model") &&
             g_strv_contains((const char *[]){"pic", "static", NULL}, value))
        flags->pic = g_str_equal(value, "pic");
    else if (g_str_has_prefix(name, "stop-") || g_str_equal(name, "run-pass"))
        build->skipped = "its RUN line stops llc before there is an object";
    else if (g_str_has_prefix(name, "start-"))
        build->skipped = "its RUN line leaves out llc's first passes";
    else if (!(name[0] == 'O' && flags_read_level(flags, name[1] ? name + 1 : value)))
        switches_add_untrusted(flags, word);
}

// Not an option, one of lit's substitutions, a file of options, or a redirection.
static bool is_value(const char *word) {
    return word && g_regex_match_simple("^(?![-%@]|[0-9&]?[<>])", word, G_REGEX_RAW, 0);
}

// False if the command does not run llc.
static bool read_command(Build *build, const char *command) {
    g_auto(GStrv) words = NULL;
    if (!strstr(command, "llc") || !g_shell_parse_argv(command, NULL, &words, NULL))
        return false;
    char **word = words;
    bool must_fail = false;
    for (; *word && g_regex_match_simple("^(not|!|--crash|env|\\w+=.*)$", *word, G_REGEX_RAW, 0);
         word++)
        must_fail |= g_str_equal(*word, "not") || g_str_equal(*word, "!");
    if (!*word || !g_str_equal(*word, "llc"))
        return false;
    for (word++; *word; word++) {
        if (!strchr("-@", **word) || !**word || !(*word)[1])
            continue;
        bool takes_next = !strchr(*word, '=') && is_value(word[1]) &&
                          !g_str_has_suffix(word[1], ".ll") && !g_str_has_suffix(word[1], ".bc");
        bool is_mattr = g_str_has_suffix(*word, "-mattr") && word[1];
        g_autofree char *whole =
            g_strjoin("=", *word, takes_next || is_mattr ? word[1] : NULL, NULL);
        read_option(build, whole);
        word += takes_next || is_mattr;
    }
    if (must_fail)
        build->skipped = "its RUN line expects llc to fail";
    return true;
}

// llc passes over a feature that it lacks. One that the built-in LLVM lacks is left for it to
// judge.
static void set_aside_unknown_features(CodegenFlags *flags, const char *target) {
    g_auto(GStrv) words = g_strsplit(flags->features ? flags->features : "", ",", -1);
    const char *unknown = NULL;
    flags->features = NULL;
    for (char **word = words; *word; word++) {
        const char *name = *word + strspn(*word, "+-");
        const char **list =
            cpus_has_feature(cpus_builtin(target), name) ? &flags->features : &unknown;
        if (*name)
            *list = add_features(*list, *word);
    }
    g_autofree char *option = g_strconcat("-mattr=", unknown, NULL);
    if (unknown)
        switches_add_untrusted(flags, option);
}

// False if the line is for another target.
static bool settle(CodegenFlags *own, const GivenFlags *given) {
    const char *asked = given->flags.target ? given->flags.target : given->flags.triple;
    const char *named = own->triple ? own->triple : own->target;
    const char *target = named ? codegen_target_of(named) : NULL;
    if (named && (!target || (asked && target != codegen_target_of(asked))))
        return false;
    // With no triple, small data would be off. In llc it is on.
    if (!own->triple && g_strcmp0(target, "r600") != 0)
        own->switches = switches_join("-hexagon-small-data-threshold=8", own->switches);
    own->target = target;
    if (target)
        set_aside_unknown_features(own, target);
    *own = flags_under(*own, given);
    return true;
}

static void add_line(GArray *builds, GHashTable *seen, const char *line, unsigned number,
                     const GivenFlags *given) {
    g_autoptr(GPtrArray) commands =
        text_find_all("((?:'[^']*+'|\"[^\"]*+\"|>&|[^|;&'\"]++)++)", line);
    for (unsigned i = 0; i < commands->len; i++) {
        Build build = {.flags = {.level = DEFAULT_LEVEL}, .line = number};
        if (i && g_regex_match_simple("^\\s*sed\\s", commands->pdata[i - 1], G_REGEX_RAW, 0))
            build.skipped = "its RUN line makes the IR with sed, which backstop does not run";
        if (!read_command(&build, commands->pdata[i]) || !settle(&build.flags, given))
            continue;
        g_autofree char *flags = flags_text(&build.flags);
        const char *target = build.flags.target;
        if (g_hash_table_add(seen,
                             g_strjoin(" ", target ? target : "", flags, build.skipped, NULL)))
            g_array_append_val(builds, build);
    }
}

GArray *run_line_builds(const char *text, const GivenFlags *given) {
    GArray *builds = builds_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    unsigned number = 1, first = 0;
    const char *counted = text;
    for (const char *at = strstr(text, MARK); at; at = strstr(at, MARK)) {
        for (; counted < at; counted++)
            number += *counted == '\n';
        first = line->len ? first : number;
        const char *start = at + strlen(MARK);
        at = strchrnul(start, '\n');
        g_autofree char *part = g_strchomp(g_strndup(start, at - start));
        g_string_append(line, part);
        if (g_str_has_suffix(part, "\\")) {
            line->str[line->len - 1] = ' ';
            continue;
        }
        add_line(builds, seen, line->str, first, given);
        g_string_truncate(line, 0);
    }
    return builds;
}

CodegenFlags run_line_flags(const char *text, const GivenFlags *given) {
    g_autoptr(GArray) builds = run_line_builds(text, given);
    for (unsigned i = 0; i < builds->len; i++)
        if (!g_array_index(builds, Build, i).skipped)
            return g_array_index(builds, Build, i).flags;
    return builds->len ? g_array_index(builds, Build, 0).flags : given->flags;
}
