// The page's part on triage groups.
#include "triage/report/facts.h"
#include "triage/report/markdown.h"
#include "triage/report/markup.h"
#include "triage/report/sections.h"

static void add_badges(GString *page, const json_t *group) {
    const char *age = flag_at(group, "known") ? "known" : "new";
    markup_add(page, "<span class=\"badge %s\">%s</span> <span class=\"badge %s\">%s</span>", age,
               age, text_at(group, "verdict"), text_at(group, "verdict"));
}

static void add_index(GString *page, const json_t *groups) {
    markup_add(page, "<table><thead><tr><th><th>Signature<th><th class=\"number\">Inputs"
                     "<th class=\"number\">Instructions</thead>\n");
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        markup_add(page,
                   "<tr><td class=\"number\">%zu<td><a href=\"#bug-%s\">%s</a><td class=\"tight\">",
                   i + 1, text_at(group, "name"), text_at(group, "signature"));
        add_badges(page, group);
        markup_add(page, "<td class=\"number\">%zu<td class=\"number\">%.0f\n",
                   json_array_size(json_object_get(group, "inputs")),
                   number_at(group, "instructions"));
    }
    markup_add(page, "</table>\n");
}

static void add_code(GString *page, const char *title, const char *text) {
    if (*text)
        markup_add(page, "<div><h4>%s</h4><pre>%s</pre></div>\n", title, text);
}

static void add_group(GString *page, json_t *group, size_t number, const char *backend) {
    markup_add(page, "<article id=\"bug-%s\"><h3>%zu. %s ", text_at(group, "name"), number,
               text_at(group, "signature"));
    add_badges(page, group);
    markup_add(page, "</h3>\n<dl>");
    g_autoptr(GPtrArray) facts = group_facts(group);
    for (unsigned i = 0; i < facts->len; i += 2)
        markup_add(page, "<dt>%s<dd>%s\n", (char *)facts->pdata[i], (char *)facts->pdata[i + 1]);
    markup_add(page, "<dt>command<dd><code>%s</code></dl>\n<div class=\"pair\">",
               text_at(group, "command"));
    add_code(page, "Reduced IR", text_at(group, "ir"));
    add_code(page, "Assembly", text_at(group, "assembly"));
    add_code(page, "What the backend printed", text_at(group, "log"));
    const json_t *inputs = json_object_get(group, "inputs");
    markup_add(page, "</div>\n<details><summary>Inputs (%zu)</summary><ul>\n",
               json_array_size(inputs));
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (json_is_string(json_array_get(inputs, i)))
            markup_add(page, "<li>%s\n", json_string_value(json_array_get(inputs, i)));
    g_autofree char *draft = markdown_draft(group, backend);
    markup_add(page,
               "</ul></details>\n<details><summary>Draft of a bug report</summary>"
               "<pre class=\"draft\">%s</pre></details></article>\n",
               draft);
}

static void add_leftovers(GString *page, const json_t *inputs) {
    g_autoptr(GString) items = g_string_new(NULL);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *input = json_array_get(inputs, i);
        if (result_text(input, "signature"))
            continue;
        const char *state = result_text(input, "error")  ? "unreadable"
                            : flag_at(input, "unsorted") ? "left unsorted"
                                                         : "does not fail";
        markup_add(items, "<li>%s: <b>%s</b>: %s\n", text_at(input, "location"), state,
                   text_at(input, result_text(input, "error")    ? "error"
                                  : result_text(input, "reason") ? "reason"
                                                                 : "verdict"));
        count++;
    }
    if (count)
        g_string_append_printf(
            page, "<details><summary>Inputs in no group (%zu)</summary><ul>\n%s</ul></details>\n",
            count, items->str);
}

void section_bugs(GString *page, const ReportData *data) {
    if (!data->triage)
        return;
    const json_t *groups = json_object_get(data->triage, "groups");
    markup_add(page, "<section id=\"bugs\"><h2>Bugs</h2>\n");
    if (json_array_size(groups))
        add_index(page, groups);
    else
        markup_add(page, "<p>No failure has been grouped.</p>\n");
    add_leftovers(page, json_object_get(data->triage, "inputs"));
    for (size_t i = 0; i < json_array_size(groups); i++)
        add_group(page, json_array_get(groups, i), i + 1, text_at(data->triage, "backend"));
    markup_add(page, "</section>\n");
}
