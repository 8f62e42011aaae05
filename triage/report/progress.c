// The page's part on the campaign: its counts, and what it found when.
#include "triage/report/markup.h"
#include "triage/report/plot.h"
#include "triage/report/sections.h"

static GArray *timeline_points(const json_t *campaign, const char *key) {
    GArray *points = g_array_new(false, false, sizeof(Point));
    const json_t *timeline = json_object_get(campaign, "timeline");
    for (size_t i = 0; i < json_array_size(timeline); i++) {
        const json_t *moment = json_array_get(timeline, i);
        g_array_append_val(points, ((Point){number_at(moment, "seconds"), number_at(moment, key)}));
    }
    return points;
}

static int compare_points(const void *a, const void *b) {
    double first = ((const Point *)a)->seconds, second = ((const Point *)b)->seconds;
    return (first > second) - (first < second);
}

// A point for each finding, or for the first of each group.
static GArray *discovery_points(const Triage *triage, bool groups) {
    json_auto_t *earliest = json_object();
    const GPtrArray *inputs = triage ? triage->inputs : NULL;
    FOR_EACH_ITEM (TriageInput, input, inputs) {
        const char *key = groups ? input_signature(input) : input->location;
        double seconds = g_ascii_strtod(or_empty(input->elapsed), NULL);
        if (key && input->elapsed && seconds >= 0 &&
            (!json_object_get(earliest, key) || seconds < number_at(earliest, key)))
            json_object_set_new(earliest, key, json_real(seconds));
    }
    GArray *points = g_array_new(false, false, sizeof(Point));
    const char *key = NULL;
    json_t *item = NULL;
    json_object_foreach (earliest, key, item)
        g_array_append_val(points, ((Point){json_number_value(item), 0}));
    g_array_sort(points, compare_points);
    for (unsigned i = 0; i < points->len; i++)
        g_array_index(points, Point, i).count = i + 1;
    return points;
}

static void add_counts(GString *page, const json_t *campaign) {
    const json_t *summary = json_object_get(campaign, "summary");
    markup_add(page, "<p>%.0f functions in %.0f s (%.0f s of CPU), engine %s, seed %s",
               number_at(summary, "functions"), number_at(summary, "seconds"),
               number_at(summary, "cpu_seconds"), or_empty(json_text_at(campaign, "engine")),
               or_empty(json_text_at(campaign, "seed")));
    for (Verdict verdict = 0; verdict < VERDICT_IDENTICAL; verdict++)
        markup_add(page, "%s %.0f %s", verdict ? "," : ":",
                   number_at(summary, verdict_name(verdict)), verdict_name(verdict));
    markup_add(page, ". A function that was only tested counts as unknown.");
    if (number_at(summary, "put_to_z3") > 0)
        markup_add(page, " Z3 confirmed %.0f of a sample of %.0f proofs, and contradicted %.0f.",
                   number_at(summary, "certified"), number_at(summary, "put_to_z3"),
                   number_at(summary, "disagreements"));
    markup_add(page, "</p>\n");
}

void section_campaign(GString *page, const ReportData *data) {
    const json_t *campaign = data->campaign;
    g_autoptr(GArray) bugs = discovery_points(data->triage, true);
    g_autoptr(GArray) findings = discovery_points(data->triage, false);
    if (!campaign && !findings->len)
        return;
    double seconds = number_at(json_object_get(campaign, "summary"), "seconds");
    if (findings->len)
        seconds = MAX(seconds, g_array_index(findings, Point, findings->len - 1).seconds);
    markup_add(page, "<section id=\"campaign\"><h2>Campaign</h2>\n");
    if (campaign)
        add_counts(page, campaign);
    markup_add(page, "<div class=\"pair\">");
    plot_add(page, "Findings over time", (Series[]){{"findings", findings}, {"groups", bugs}}, 2,
             seconds);
    g_autoptr(GArray) opcodes = timeline_points(campaign, "opcodes_emitted");
    if (opcodes->len)
        plot_add(page, "Opcodes over time", &(Series){"emitted", opcodes}, 1, seconds);
    markup_add(page, "</div></section>\n");
}
