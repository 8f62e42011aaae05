#include "backend/rules/text/wrap.h"

enum { COLUMNS = 80, LINES_FOR_A_LONG_ONE = 20 };

static size_t width_of(const char *line) {
    return strcspn(line, "\r");
}

// The comma to break after: the last of the outermost that fit. Sets the indent of the rest to the
// column after the bracket around it.
static const char *find_break(const char *line, size_t *indent) {
    size_t openings[COLUMNS + 1] = {0}, own = strspn(line, " ");
    const char *best = NULL;
    for (int i = 0, depth = 0, closed = 0, least = INT_MAX; i < COLUMNS; i++) {
        if (line[i] == '(' || line[i] == '<')
            openings[++depth] = i + 1;
        else if (line[i] == ')' || line[i] == '>')
            depth ? depth-- : closed++;
        if (line[i] == ',' && line[i + 1] == ' ' && depth - closed <= least) {
            least = depth - closed;
            best = line + i;
            *indent = depth ? openings[depth] : own;
        }
    }
    return best;
}

// Blanks that line a column up are the first to go.
static void append_wrapped(GString *text, const char *line) {
    g_autoptr(GString) rest = g_string_new(line);
    while (width_of(rest->str) > COLUMNS && g_string_replace(rest, ",  ", ", ", 1))
        continue;
    size_t indent = 0;
    for (const char *comma;
         width_of(rest->str) > COLUMNS && (comma = find_break(rest->str, &indent));) {
        g_string_append_printf(text, "%.*s%s\n", (int)(comma + 1 - rest->str), rest->str,
                               line + width_of(line));
        g_string_erase(rest, 0, comma + 2 - rest->str);
        for (size_t i = 0; i < indent; i++)
            g_string_prepend_c(rest, ' ');
    }
    g_string_append(text, rest->str);
}

const char *wrap_new_lines(Arena *arena, const char *old, const char *text) {
    g_auto(GStrv) old_lines = g_strsplit(old, "\n", -1);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    size_t long_lines = 0;
    for (char **line = old_lines; *line; line++) {
        g_hash_table_add(known, *line);
        long_lines += width_of(*line) > COLUMNS;
    }
    if (long_lines * LINES_FOR_A_LONG_ONE > g_strv_length(old_lines))
        return text;
    GString *wrapped = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        // A break inside a string or a comment would change it.
        if (g_hash_table_contains(known, *line) || strchr(*line, '"') || strstr(*line, "//"))
            g_string_append(wrapped, *line);
        else
            append_wrapped(wrapped, *line);
        g_string_append(wrapped, line[1] ? "\n" : "");
    }
    return arena_own(arena, g_string_free(wrapped, false), g_free);
}
