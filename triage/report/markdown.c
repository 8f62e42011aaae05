#include "triage/report/markdown.h"

#include "triage/report/answer.h"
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
    g_autofree char *fence = fence_for(text, 3), *body = g_strdup(text);
    // The last line of a diff may be a space.
    for (size_t end = strlen(body); end && body[end - 1] == '\n';)
        body[--end] = 0;
    if (*body)
        g_string_append_printf(draft, "\n%s%s%s%s\n%s\n%s\n", title, *title ? "\n\n" : "", fence,
                               language, body, fence);
}

static char *facts_table(const BugGroup *group) {
    // The command has the flags, and the rest is of no use to the backend's maintainers.
    static const char *const LEFT_OUT[] = {"flags", "corpus", "rank", NULL};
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
    add_block(draft, "A program that shows it under `qemu-hexagon`:", "llvm",
              or_empty(group->program));
    if (group->no_program)
        add_inline(draft, "\nThere is no program for `qemu-hexagon`: ", group->no_program);
    g_string_append(draft, group->no_program ? "\n" : "");
    add_block(draft, "A test for `llvm/test/CodeGen`, which fails today:", "llvm",
              or_empty(group->lit_test));
    add_block(draft, "A patch. The rules that it changes are proved:", "diff",
              or_empty(group->patch));
    g_string_append(draft,
                    "\nReduced, and this report drafted, by backstop " BACKSTOP_VERSION ".\n");
    return g_string_free(draft, false);
}

// Users' text is always quoted as code, where it can be no link, mention, image or HTML.
char *markdown_answer(const Gate *gate) {
    static const AnswerLimits LIMITS = {.in_full = 5, .points = 15, .lines = 40};
    static const struct {
        const char *start, *separator, *language;
    } FORMS[BLOCK_KINDS] = {
        [BLOCK_HEADLINE] = {"## ", "", NULL},   [BLOCK_HEADING] = {"### ", "", NULL},
        [BLOCK_TITLE] = {"### ", ": ", NULL},   [BLOCK_POINT] = {"- ", " ", NULL},
        [BLOCK_FACTS] = {.language = "text"},   [BLOCK_IR] = {.language = "llvm"},
        [BLOCK_LISTINGS] = {.language = "text"}};
    g_auto(Answer) answer = answer_of(gate, LIMITS);
    GString *out = g_string_new(NULL);
    bool is_in_list = false;
    FOR_EACH (Block, block, answer.blocks) {
        BlockKind kind = block->kind;
        bool follows_at_once = !out->len || (is_in_list && kind == BLOCK_POINT);
        is_in_list = kind == BLOCK_POINT;
        if (FORMS[kind].language) {
            add_block(out, "", FORMS[kind].language, block->text);
            continue;
        }
        g_string_append_printf(out, "%s%s%s", follows_at_once ? "" : "\n", FORMS[kind].start,
                               block->words);
        if (*block->text)
            add_inline(out, FORMS[kind].separator, block->text);
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, false);
}
