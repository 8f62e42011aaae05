#include "triage/report/report.h"

#include "support/file.h"
#include "support/output.h"
#include "triage/corpus/replay.h"
#include "triage/report/markdown.h"
#include "triage/report/markup.h"
#include "triage/report/sections.h"
#include "triage/triage.h"

static const char STYLE[] = {
#include "page.css.inc"
};
static const char SCRIPT[] = {
#include "page.js.inc"
};

typedef struct Tile {
    bool shown;
    const char *id, *what;
    double count, total;
    bool is_bad; // if the count is not zero
} Tile;

static void add_tiles(GString *page, const ReportData *data) {
    const json_t *summary = json_object_get(data->campaign, "summary");
    TriageCounts triage = triage_count(data->triage);
    unsigned cases = list_length(data->cases), rules = list_length(data->rules), regressions = 0;
    VerdictCounts of_rules = {0};
    FOR_EACH_ITEM (ReplayedCase, replayed, data->cases)
        regressions += replayed->status == STATUS_REGRESSION;
    FOR_EACH_ITEM (Result, rule, data->rules)
        counts_add(&of_rules, rule);
    const Tile tiles[] = {
        {data->triage, "bugs", "groups of failures are new", triage.new_groups, triage.groups,
         true},
        {cases, "cases", "cases have regressed", regressions, cases, true},
        {rules, "rules", "rules are refuted", of_rules.of[VERDICT_REFUTED], rules, true},
        {of_rules.put_to_z3, "rules", "proofs of rules are confirmed by Z3", of_rules.certified,
         of_rules.put_to_z3, false},
        {summary, "campaign", "fuzzed functions failed",
         number_at(summary, "refuted") + number_at(summary, "crashed"),
         number_at(summary, "functions"), true},
        {summary, "opcodes", "modelled opcodes were emitted", number_at(summary, "opcodes_emitted"),
         number_at(summary, "opcodes_modelled"), false},
    };
    markup_add(page, "<nav>\n");
    for (const Tile *tile = tiles; tile < tiles + G_N_ELEMENTS(tiles); tile++)
        if (tile->shown)
            markup_add(page, "<a href=\"#%s\"><b class=\"%s\">%.0f</b> of %.0f<br>%s</a>\n",
                       tile->id, tile->is_bad && tile->count > 0 ? "bad" : "fine", tile->count,
                       tile->total, tile->what);
    markup_add(page, "</nav>\n");
}

static char *report_page(const ReportData *data) {
    const char *backend =
        or_empty(data->triage ? data->triage->backend : json_text_at(data->campaign, "backend"));
    GString *page = g_string_new(NULL);
    markup_add(page,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width\">\n"
               "<link rel=\"icon\" href=\"data:,\">\n<title>backstop report%s%s</title>\n",
               *backend ? ": " : "", backend);
    g_string_append_printf(page, "<style>\n%s</style>\n", STYLE);
    markup_add(page, "<header><h1>backstop report <small>%s</small></h1>\n", backend);
    // The tiles count old faults too, which an answer keeps apart.
    (data->gate ? section_answer : add_tiles)(page, data);
    markup_add(page, "</header>\n<main>\n");
    section_campaign(page, data);
    section_bugs(page, data);
    section_cases(page, data);
    section_rules(page, data);
    section_opcodes(page, data);
    g_string_append_printf(
        page, "</main>\n<footer>backstop %s</footer>\n<script>\n%s</script>\n</html>\n",
        BACKSTOP_VERSION, SCRIPT);
    return g_string_free(page, false);
}

bool report_write(const ReportData *data, const char *page, const char *drafts, GError **error) {
    g_autofree char *text = report_page(data);
    const GPtrArray *groups = data->triage ? data->triage->groups : NULL;
    bool written = file_write_text(page, text, error);
    for (size_t i = 0; written && drafts && i < list_length(groups); i++) {
        BugGroup *group = groups->pdata[i];
        g_autofree char *draft = markdown_draft(group, or_empty(data->triage->backend));
        g_autofree char *path = g_strdup_printf("%s/%s.md", drafts, or_empty(group->name));
        written = output_prepare_folder(drafts, error) && file_write_text(path, draft, error);
    }
    return written;
}
