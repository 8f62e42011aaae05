// Finds the rules that a name, a file or a range of lines stands for.
#include "backend/rules/rules.h"

typedef struct Lines {
    unsigned long first, last;
} Lines;

// What may hold any bracket: its opening and its closing.
static const char *const QUOTES[][2] = {{"//", "\n"}, {"/*", "*/"}, {"[{", "}]"}, {"\"", "\""}};

static const char *skip_quoted(const char *at) {
    for (size_t i = 0; i < G_N_ELEMENTS(QUOTES); i++) {
        if (!g_str_has_prefix(at, QUOTES[i][0]))
            continue;
        bool has_escapes = *at == '"';
        for (at += strlen(QUOTES[i][0]); *at && !g_str_has_prefix(at, QUOTES[i][1]);)
            at += has_escapes && *at == '\\' && at[1] ? 2 : 1;
        return *at ? at + strlen(QUOTES[i][1]) : at;
    }
    return at + 1;
}

// A def ends with a semicolon, or with the brace that closes its body.
static unsigned long last_line_of_def(const char *text, unsigned long line) {
    for (unsigned long i = 1; text && i < line; i++)
        if ((text = strchr(text, '\n')))
            text++;
    if (!text)
        return line;
    const char *def = g_strstr_len(text, (gssize)strcspn(text, "\n"), "def");
    const char *at = def ? def : text;
    for (int depth = 0; *at;) {
        const char *next = skip_quoted(at);
        if (next == at + 1)
            depth += (strchr("([{<", *at) != NULL) - (strchr(")]}>", *at) != NULL);
        if (depth <= 0 && (*at == ';' || *at == '}'))
            break;
        for (; at < next; at++)
            line += *at == '\n';
    }
    return line;
}

// The glob may leave out folders at the start of the path.
static bool names_file(const char *glob, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *meant = g_canonicalize_filename(glob, NULL);
    bool has_folder = strchr(glob, '/');
    if (has_folder && g_pattern_match_simple(meant, whole))
        return true;
    for (const char *slash = has_folder ? whole : strrchr(whole, '/'); slash;
         slash = strchr(slash + 1, '/'))
        if (g_pattern_match_simple(glob, slash + 1))
            return true;
    return false;
}

// Returns the glob of files, which the caller frees.
static char *split_pattern(const char *pattern, Lines *lines) {
    const char *colon = strrchr(pattern, ':');
    *lines = (Lines){0, ULONG_MAX};
    if (!colon || !g_ascii_isdigit(colon[1]))
        return g_strdup(pattern);
    char *end;
    lines->first = lines->last = strtoul(colon + 1, &end, 10);
    if (*end == '-' && g_ascii_isdigit(end[1]))
        lines->last = strtoul(end + 1, &end, 10);
    return *end ? g_strdup(pattern) : g_strndup(pattern, colon - pattern);
}

static bool has_place(const RuleSet *set, const char *place, const char *files, Lines lines) {
    const char *colon = strrchr(place, ':');
    g_autofree char *path = g_strndup(place, colon ? colon - place : 0);
    unsigned long first = colon ? strtoul(colon + 1, NULL, 10) : 0;
    if (!colon || first > lines.last || lines.first > lines.last || !names_file(files, path))
        return false;
    FOR_EACH (SourceFile, file, set->sources.files)
        if (first < lines.first && g_str_equal(file->path, path))
            return last_line_of_def(file->text, first) >= lines.first;
    return first >= lines.first;
}

bool rule_is_picked_by(const RuleSet *set, const Rule *rule, const char *pattern) {
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *short_place = g_path_get_basename(rule->location);
    bool picked = g_pattern_match_simple(pattern, rule->name) ||
                  g_pattern_match_simple(pattern, short_place) ||
                  g_pattern_match_simple(pattern, rule->location);
    Lines lines;
    g_autofree char *files = split_pattern(pattern, &lines);
    const json_t *places = json_object_get(rule->record, "!locs");
    for (size_t i = 0; !picked && i < json_array_size(places); i++) {
        const char *place = json_string_value(json_array_get(places, i));
        picked = has_place(set, sources_locate(&set->sources, arena, place), files, lines);
    }
    return picked;
}
