// The page's searchable tables: rules, regression cases and opcodes. page.js filters their rows.
#include "support/arena.h"
#include "triage/corpus/replay.h"
#include "triage/report/markup.h"
#include "triage/report/sections.h"
#include "verify/result/family.h"

enum { MAX_COLUMNS = 3 };

typedef struct TableRow {
    const char *class;              // sorts the rows
    const char *cells[MAX_COLUMNS]; // each may be NULL
    const char *place, *details;    // a path under the first cell, and text under the last; or NULL
} TableRow;

typedef struct Table {
    const char *id, *title;
    const char *const *classes; // in the order shown; NULL-terminated
    const char *columns[MAX_COLUMNS];
} Table;

// "new-failure" for "new failure", as a style's name.
static void add_badge(GString *page, const char *class) {
    g_autofree char *style = g_strdelimit(g_strdup(class), " ", '-');
    markup_add(page, "<span class=\"badge %s\">%s</span>", style, class);
}

static void add_row(GString *page, const Table *table, const TableRow *row) {
    markup_add(page, "<tr data-class=\"%s\"><td class=\"tight\">", row->class);
    add_badge(page, row->class);
    for (size_t i = 0; i < MAX_COLUMNS && table->columns[i]; i++) {
        markup_add(page, "<td>%s", or_empty(row->cells[i]));
        const char *path = i ? NULL : row->place;
        g_autofree char *file = path ? g_path_get_basename(path) : NULL;
        if (path)
            markup_add(page, "<br><small title=\"%s\">%s</small>", path, file);
    }
    const char *details = or_empty(row->details);
    if (*details)
        markup_add(page, "<details><summary>Details</summary><pre>%s</pre></details>", details);
    g_string_append_c(page, '\n');
}

static void add_table(GString *page, const Table *table, const GArray *rows) {
    if (!rows->len)
        return;
    markup_add(page,
               "<section id=\"%s\" class=\"searchable\"><h2>%s</h2>\n<p class=\"filters\">"
               "<input type=\"search\" placeholder=\"Search\" aria-label=\"Search %s\">\n",
               table->id, table->title, table->id);
    for (const char *const *class = table->classes; *class; class++) {
        size_t count = 0;
        FOR_EACH (TableRow, row, rows)
            count += g_str_equal(row->class, *class);
        if (count)
            markup_add(page, "<button value=\"%s\" aria-pressed=\"false\">%zu %s</button>\n",
                       *class, count, *class);
    }
    markup_add(page, "<output></output></p>\n<div class=\"scroll\"><table><thead><tr><th>");
    for (size_t i = 0; i < MAX_COLUMNS && table->columns[i]; i++)
        markup_add(page, "<th>%s", table->columns[i]);
    markup_add(page, "</thead><tbody>\n");
    for (const char *const *class = table->classes; *class; class++)
        FOR_EACH (TableRow, row, rows)
            if (g_str_equal(row->class, *class))
                add_row(page, table, row);
    markup_add(page, "</table></div></section>\n");
}

void section_rules(GString *page, const ReportData *data) {
    const char *const verdicts[VERDICT_COUNT + 1] = {
        verdict_name(VERDICT_REFUTED),    verdict_name(VERDICT_CRASHED),
        verdict_name(VERDICT_UNKNOWN),    verdict_name(VERDICT_VACUOUS),
        verdict_name(VERDICT_BOUNDED),    verdict_name(VERDICT_PROVED),
        verdict_name(VERDICT_UNSUPPORTED)};
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(TableRow));
    g_autoptr(GPtrArray) entries = rules_by_family(data->rules);
    FOR_EACH_ITEM (Result, rule, entries)
        g_array_append_val(rows, ((TableRow){verdict_name(rule->verdict),
                                             {rule->name, rule->rule, rule->reason},
                                             rule->location,
                                             rule->report}));
    add_table(page, &(Table){"rules", "Rules", verdicts, {"Rule", "Pattern", "Reason"}}, rows);
}

void section_cases(GString *page, const ReportData *data) {
    const char *const statuses[STATUS_COUNT + 1] = {
        status_name(STATUS_REGRESSION), status_name(STATUS_FIXED),    status_name(STATUS_UNDECIDED),
        status_name(STATUS_KNOWN),      status_name(STATUS_UNPROVED), status_name(STATUS_PASSES),
        status_name(STATUS_IDENTICAL)};
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(TableRow));
    FOR_EACH_ITEM (ReplayedCase, replayed, data->cases) {
        const Result *result = replayed->result;
        g_array_append_val(
            rows, ((TableRow){status_name(replayed->status),
                              {result->location, verdict_name(result->verdict), result->reason},
                              NULL,
                              result->report}));
    }
    add_table(page, &(Table){"cases", "Regression cases", statuses, {"Case", "Verdict", "Reason"}},
              rows);
}

void section_opcodes(GString *page, const ReportData *data) {
    static const char *const STATES[] = {"emitted", "not emitted", NULL};
    g_autoptr(Arena) arena = arena_new();
    GArray *rows = arena_array(arena, sizeof(TableRow));
    const char *opcode = NULL;
    json_t *count = NULL;
    json_object_foreach (json_object_get(data->campaign, "opcodes"), opcode, count) {
        json_int_t times = json_integer_value(count);
        g_array_append_val(rows,
                           ((TableRow){STATES[times == 0],
                                       .cells = {opcode, arena_printf(arena, "%lld", times)}}));
    }
    add_table(page, &(Table){"opcodes", "Opcode coverage", STATES, {"Modelled opcode", "Count"}},
              rows);
}
