// The answer as plain text, for a terminal and for JUnit.
#include "triage/report/answer.h"

static const struct {
    bool after_empty_line, is_bold;
    const char *indent, *separator;
} FORMS[BLOCK_KINDS] = {
    [BLOCK_HEADLINE] = {false, true, "", ""},  [BLOCK_HEADING] = {true, true, "", ""},
    [BLOCK_TITLE] = {true, true, "", ": "},    [BLOCK_FACTS] = {false, false, "  ", ""},
    [BLOCK_IR] = {true, false, "    ", ""},    [BLOCK_LISTINGS] = {true, false, "    ", ""},
    [BLOCK_POINT] = {false, false, "  ", " "},
};

char *answer_print(const Answer *answer, const GateItem *item, bool coloured) {
    static const char *const COLOURS[] = {
        [0] = ";32", [EXIT_FAULT] = ";31", [EXIT_USAGE] = ";31", [EXIT_UNDECIDED] = ";33"};
    GString *out = g_string_new(NULL);
    FOR_EACH (Block, block, answer->blocks) {
        if (item && block->item != item)
            continue;
        BlockKind kind = block->kind;
        g_autofree char *words =
            coloured && FORMS[kind].is_bold
                ? g_strdup_printf("\033[1%sm%s\033[0m",
                                  kind == BLOCK_HEADLINE ? COLOURS[answer->status] : "",
                                  block->words)
                : g_strdup(block->words);
        g_autofree char *whole =
            g_strconcat(words, *block->text ? FORMS[kind].separator : "", block->text, NULL);
        g_auto(GStrv) lines = g_strsplit(g_strchomp(whole), "\n", -1);
        if (FORMS[kind].after_empty_line && out->len)
            g_string_append_c(out, '\n');
        for (char **line = lines; *line; line++)
            g_string_append_printf(out, "%s%s\n", **line ? FORMS[kind].indent : "", *line);
    }
    return g_string_free(out, false);
}
