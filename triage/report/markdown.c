#include "triage/report/markdown.h"

#include "triage/report/facts.h"
#include "triage/report/markup.h"

// More backticks than `text` has in a row, so that nothing in it can end the quotation.
static char *fence_for(const char *text, size_t least) {
    for (; (text = strchr(text, '`')); text += strspn(text, "`"))
        least = MAX(least, strspn(text, "`") + 1);
    return g_strnfill(least, '`');
}

static void add_inline(GString *draft, const char *before, const char *text) {
    g_autofree char *fence = fence_for(text, 1);
    g_autofree char *line = g_strdelimit(g_strdup(text), "\r\n", ' ');
    const char *gap = fence[1] ? " " : "";
    g_string_append_printf(draft, "%s%s%s%s%s%s", before, fence, gap, line, gap, fence);
}

static void add_block(GString *draft, const char *title, const char *language, const char *text) {
    g_autofree char *fence = fence_for(text, 3), *body = g_strchomp(g_strdup(text));
    if (*body)
        g_string_append_printf(draft, "\n%s\n\n%s%s\n%s\n%s\n", title, fence, language, body,
                               fence);
}

static char *facts_table(const BugGroup *group) {
    // The command has the flags, and the rest is of no use to the backend's maintainers.
    static const char *const LEFT_OUT[] = {"flags", "corpus", NULL};
    GString *table = g_string_new(NULL);
    g_autoptr(GPtrArray) facts = group_facts(group);
    for (unsigned i = 0; i < facts->len; i += 2)
        if (!g_strv_contains(LEFT_OUT, facts->pdata[i]))
            g_string_append_printf(table, "%-10s%s\n", (char *)facts->pdata[i],
                                   (char *)facts->pdata[i + 1]);
    return g_string_free(table, false);
}

char *markdown_draft(const BugGroup *group, const char *backend) {
    GString *draft = g_string_new(NULL);
    bool crashed = group->verdict == VERDICT_CRASHED;
    g_autofree char *target =
        g_strcanon(g_strdup(or_empty(group->target)), G_CSET_a_2_z G_CSET_DIGITS, '-');
    *target = g_ascii_toupper(*target);
    g_string_append_printf(draft, "# [%s] ", target);
    add_inline(draft, "", or_empty(group->signature));
    add_inline(draft, "\n\n", backend);
    g_string_append(draft, crashed ? " fails to compile this valid IR.\n"
                                   : " compiles this IR to wrong code.\n");
    add_block(draft, "`bug.ll`:", "llvm", or_empty(group->ir));
    add_block(draft, "To reproduce:", "sh", or_empty(group->command));
    g_autofree char *facts = facts_table(group);
    add_block(draft, "What happens:", "text", facts);
    add_block(draft, "The code:", "asm", or_empty(group->assembly));
    add_block(draft, "The backend prints:", "text", or_empty(group->log));
    g_string_append(draft,
                    "\nReduced, and this report drafted, by backstop " BACKSTOP_VERSION ".\n");
    return g_string_free(draft, false);
}
