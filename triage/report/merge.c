// Adds up the results of several shards.
#include "triage/campaign_file.h"
#include "triage/report/data.h"

static void append_all(json_t **all, json_t *part) {
    if (*all)
        json_array_extend(*all, part);
    else
        *all = json_incref(part);
}

// Shards run side by side, so they take as long as the slowest. Their timelines do not add up.
static void add_campaign(json_t *all, json_t *part) {
    json_t *summary = json_object_get(all, "summary"), *amount = NULL;
    const char *key = NULL;
    json_object_foreach (json_object_get(part, "summary"), key, amount) {
        double own = json_number_value(json_object_get(summary, key));
        double other = json_number_value(amount);
        json_object_set_new(summary, key,
                            json_real(g_str_equal(key, "seconds") ? MAX(own, other) : own + other));
    }
    json_add_all(json_object_get(all, "opcodes"), json_object_get(part, "opcodes"), SIZE_MAX);
    campaign_count_opcodes(all);
    json_object_del(all, "timeline");
}

void report_data_merge(ReportData *all, const ReportData *part) {
    append_all(&all->rules, part->rules);
    append_all(&all->cases, part->cases);
    if (!all->campaign)
        all->campaign = json_incref(part->campaign);
    else if (part->campaign)
        add_campaign(all->campaign, part->campaign);
}
