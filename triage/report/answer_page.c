// The answer, at the top of the page.
#include "triage/report/answer.h"
#include "triage/report/markup.h"
#include "triage/report/sections.h"

static const AnswerLimits LIMITS = {.in_full = 50, .points = 500, .lines = 400};

static void add_listings(GString *page, const GArray *rows) {
    markup_add(page,
               "<div class=\"scroll\"><table class=\"listings\"><thead><tr><th>" LISTING_BEFORE
               "<th>" LISTING_AFTER "</thead>\n");
    FOR_EACH (ListingRow, row, rows) {
        const char *gap = row->left || row->right ? "" : "...";
        markup_add(page, "<tr class=\"%s\"><td>%s</td><td>%s</td></tr>\n",
                   row->differs ? "differs" : "same", row->left ? row->left : gap,
                   row->right ? row->right : gap);
    }
    markup_add(page, "</table></div>\n");
}

static void add_block(GString *page, const Block *block, int status) {
    static const char *const STYLES[] = {[0] = "passes",
                                         [EXIT_FAULT] = "regression",
                                         [EXIT_USAGE] = "regression",
                                         [EXIT_UNDECIDED] = "undecided"};
    if (block->kind == BLOCK_HEADLINE)
        markup_add(page, "<h2 class=\"headline %s\">%s</h2>\n", STYLES[status], block->words);
    else if (block->kind == BLOCK_HEADING || block->kind == BLOCK_TITLE)
        markup_add(page, "<h3>%s <code>%s</code></h3>\n", block->words, block->text);
    else if (block->kind == BLOCK_POINT)
        markup_add(page, "<li>%s <code>%s</code>\n", block->words, block->text);
    else if (block->kind == BLOCK_LISTINGS)
        add_listings(page, block->rows);
    else
        markup_add(page, "<pre>%s</pre>\n", block->text);
}

void section_answer(GString *page, const ReportData *data) {
    if (!data->gate)
        return;
    g_auto(Answer) answer = answer_of(data->gate, LIMITS);
    markup_add(page, "<section id=\"answer\">\n");
    bool is_in_list = false;
    FOR_EACH (Block, block, answer.blocks) {
        if (is_in_list != (block->kind == BLOCK_POINT))
            g_string_append(page, is_in_list ? "</ul>\n" : "<ul>\n");
        is_in_list = block->kind == BLOCK_POINT;
        add_block(page, block, answer.status);
    }
    g_string_append(page, is_in_list ? "</ul></section>\n" : "</section>\n");
}
