// The page's searchable tables: rules, regression cases and opcodes. page.js filters their rows.
#include "triage/corpus/replay.h"
#include "triage/report/markup.h"
#include "triage/report/sections.h"

enum { MAX_COLUMNS = 3 };

typedef struct Table {
    const char *id, *title;
    const char *class_key;      // the member that sorts the rows into classes
    const char *const *classes; // in the order shown; NULL-terminated
    struct {
        const char *title, *key, *place; // `place` holds a path to show below, or is NULL
    } columns[MAX_COLUMNS];
} Table;

// "new-failure" for "new failure", as a style's name.
static void add_badge(GString *page, const char *class) {
    g_autofree char *style = g_strdelimit(g_strdup(class), " ", '-');
    markup_add(page, "<span class=\"badge %s\">%s</span>", style, class);
}

static void add_row(GString *page, const Table *table, const json_t *row, const char *class) {
    markup_add(page, "<tr data-class=\"%s\"><td class=\"tight\">", class);
    add_badge(page, class);
    for (size_t i = 0; i < MAX_COLUMNS && table->columns[i].key; i++) {
        markup_add(page, "<td>%s", text_at(row, table->columns[i].key));
        const char *path = table->columns[i].place ? text_at(row, table->columns[i].place) : NULL;
        g_autofree char *file = path ? g_path_get_basename(path) : NULL;
        if (path)
            markup_add(page, "<br><small title=\"%s\">%s</small>", path, file);
    }
    const char *details = text_at(row, "report");
    if (*details)
        markup_add(page, "<details><summary>Details</summary><pre>%s</pre></details>", details);
    g_string_append_c(page, '\n');
}

static void add_table(GString *page, const Table *table, const json_t *rows) {
    if (!json_array_size(rows))
        return;
    markup_add(page,
               "<section id=\"%s\" class=\"searchable\"><h2>%s</h2>\n<p class=\"filters\">"
               "<input type=\"search\" placeholder=\"Search\" aria-label=\"Search %s\">\n",
               table->id, table->title, table->id);
    for (const char *const *class = table->classes; *class; class++) {
        size_t count = results_count(rows, table->class_key, *class);
        if (count)
            markup_add(page, "<button value=\"%s\" aria-pressed=\"false\">%zu %s</button>\n",
                       *class, count, *class);
    }
    markup_add(page, "<output></output></p>\n<div class=\"scroll\"><table><thead><tr><th>");
    for (size_t i = 0; i < MAX_COLUMNS && table->columns[i].key; i++)
        markup_add(page, "<th>%s", table->columns[i].title);
    markup_add(page, "</thead><tbody>\n");
    for (const char *const *class = table->classes; *class; class++)
        for (size_t i = 0; i < json_array_size(rows); i++)
            if (g_str_equal(text_at(json_array_get(rows, i), table->class_key), *class))
                add_row(page, table, json_array_get(rows, i), *class);
    markup_add(page, "</table></div></section>\n");
}

void section_rules(GString *page, const ReportData *data) {
    const char *const verdicts[VERDICT_COUNT + 1] = {
        verdict_name(VERDICT_REFUTED),    verdict_name(VERDICT_CRASHED),
        verdict_name(VERDICT_UNKNOWN),    verdict_name(VERDICT_VACUOUS),
        verdict_name(VERDICT_BOUNDED),    verdict_name(VERDICT_PROVED),
        verdict_name(VERDICT_UNSUPPORTED)};
    add_table(
        page,
        &(Table){
            "rules",
            "Rules",
            "verdict",
            verdicts,
            {{"Rule", "name", "location"}, {"Pattern", "rule", NULL}, {"Reason", "reason", NULL}}},
        data->rules);
}

void section_cases(GString *page, const ReportData *data) {
    const char *const statuses[STATUS_COUNT + 1] = {
        status_name(STATUS_REGRESSION), status_name(STATUS_FIXED),    status_name(STATUS_UNDECIDED),
        status_name(STATUS_KNOWN),      status_name(STATUS_UNPROVED), status_name(STATUS_PASSES)};
    add_table(
        page,
        &(Table){
            "cases",
            "Regression cases",
            "status",
            statuses,
            {{"Case", "location", NULL}, {"Verdict", "verdict", NULL}, {"Reason", "reason", NULL}}},
        data->cases);
}

void section_opcodes(GString *page, const ReportData *data) {
    static const char *const STATES[] = {"emitted", "not emitted", NULL};
    json_auto_t *rows = json_array();
    const char *opcode = NULL;
    json_t *count = NULL;
    json_object_foreach (json_object_get(data->campaign, "opcodes"), opcode, count) {
        json_int_t times = json_integer_value(count);
        json_array_append_new(rows,
                              json_pack("{ss ss so}", "opcode", opcode, "state", STATES[times == 0],
                                        "count", json_sprintf("%lld", times)));
    }
    add_table(page,
              &(Table){"opcodes",
                       "Opcode coverage",
                       "state",
                       STATES,
                       {{"Modelled opcode", "opcode", NULL}, {"Count", "count", NULL}}},
              rows);
}
