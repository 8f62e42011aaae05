// The page's part on triage groups.
#include "triage/report/facts.h"
#include "triage/report/markdown.h"
#include "triage/report/markup.h"
#include "triage/report/sections.h"

static void add_badges(GString *page, const BugGroup *group) {
    const char *age = group->known ? "known" : "new";
    markup_add(page, "<span class=\"badge %s\">%s</span> <span class=\"badge %s\">%s</span>", age,
               age, verdict_name(group->verdict), verdict_name(group->verdict));
}

static void add_index(GString *page, const GPtrArray *groups) {
    markup_add(page, "<table><thead><tr><th><th>Signature<th><th class=\"number\">Inputs"
                     "<th class=\"number\">Instructions</thead>\n");
    for (size_t i = 0; i < groups->len; i++) {
        const BugGroup *group = groups->pdata[i];
        markup_add(page,
                   "<tr><td class=\"number\">%zu<td><a href=\"#bug-%s\">%s</a><td class=\"tight\">",
                   i + 1, or_empty(group->name), or_empty(group->signature));
        add_badges(page, group);
        markup_add(page, "<td class=\"number\">%u<td class=\"number\">%u\n",
                   list_length(group->inputs), group->instructions);
    }
    markup_add(page, "</table>\n");
}

static void add_code(GString *page, const char *title, const char *text) {
    if (*text)
        markup_add(page, "<div><h4>%s</h4><pre>%s</pre></div>\n", title, text);
}

static void add_group(GString *page, BugGroup *group, size_t number, const char *backend) {
    markup_add(page, "<article id=\"bug-%s\"><h3>%zu. %s ", or_empty(group->name), number,
               or_empty(group->signature));
    add_badges(page, group);
    markup_add(page, "</h3>\n<dl>");
    g_autoptr(GPtrArray) facts = group_facts(group);
    for (unsigned i = 0; i < facts->len; i += 2)
        markup_add(page, "<dt>%s<dd>%s\n", (char *)facts->pdata[i], (char *)facts->pdata[i + 1]);
    markup_add(page, "<dt>command<dd><code>%s</code></dl>\n<div class=\"pair\">",
               or_empty(group->command));
    add_code(page, "Reduced IR", or_empty(group->ir));
    add_code(page, "Assembly", or_empty(group->assembly));
    add_code(page, "What the backend printed", or_empty(group->log));

    markup_add(page, "</div>\n<details><summary>Inputs (%u)</summary><ul>\n",
               list_length(group->inputs));
    FOR_EACH_ITEM (char, path, group->inputs)
        markup_add(page, "<li>%s\n", path);
    g_autofree char *draft = markdown_draft(group, backend);
    markup_add(page,
               "</ul></details>\n<details><summary>Draft of a bug report</summary>"
               "<pre class=\"draft\">%s</pre></details></article>\n",
               draft);
}

static void add_leftovers(GString *page, const GPtrArray *inputs) {
    g_autoptr(GString) items = g_string_new(NULL);
    size_t count = 0;
    FOR_EACH_ITEM (TriageInput, input, inputs) {
        if (input_signature(input))
            continue;
        const char *state = input->error      ? "unreadable"
                            : input->unsorted ? "left unsorted"
                                              : "does not fail";
        const Result *result = input->result;
        const char *why = !result          ? or_empty(input->error)
                          : result->reason ? result->reason
                                           : verdict_name(result->verdict);
        markup_add(items, "<li>%s: <b>%s</b>: %s\n", or_empty(input->location), state, why);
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
    const GPtrArray *groups = data->triage->groups;
    markup_add(page, "<section id=\"bugs\"><h2>Bugs</h2>\n");
    if (groups->len)
        add_index(page, groups);
    else
        markup_add(page, "<p>No failure has been grouped.</p>\n");
    add_leftovers(page, data->triage->inputs);
    for (size_t i = 0; i < groups->len; i++)
        add_group(page, groups->pdata[i], i + 1, or_empty(data->triage->backend));
    markup_add(page, "</section>\n");
}
