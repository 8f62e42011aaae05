#include "fuzz/triage/group.h"

#include "fuzz/triage/releases.h"

enum { REPEATS = 4 };

// The case of a group of crashes.
static char *reduce_smallest(const Desk *desk, const json_t *group) {
    g_auto(Subject) subject = {0};
    if (result_verdict(group) != VERDICT_CRASHED ||
        !subject_read(&subject, desk->setup, result_text(group, "smallest"), NULL, NULL))
        return NULL;
    json_auto_t *result = result_new("", "", VERDICT_CRASHED);
    json_object_set(result, "signature", json_object_get(group, "signature"));
    json_object_set(result, "reason", json_object_get(group, "reason"));
    g_auto(Reduced) reduced = classify_reduce(desk, &subject, result);
    g_autoptr(Finding) finding =
        finding_from_text(desk->backend, &reduced.flags, reduced.text, reduced.result);
    return finding_print(finding);
}

static void add_facts(json_t *study, const Desk *desk, const Subject *subject) {
    static const char *const FROM_HEADER[] = {"function", "reason", "qemu"};
    for (size_t i = 0; i < G_N_ELEMENTS(FROM_HEADER); i++)
        if (finding_get(subject->header, FROM_HEADER[i]))
            result_set(study, FROM_HEADER[i], "%s", finding_get(subject->header, FROM_HEADER[i]));
    g_autofree char *command = backend_command(desk->backend, &subject->trial.flags, "bug.ll");
    g_autofree char *flags = finding_flags_text(&subject->trial.flags);
    result_set(study, "command", "%s", command);
    result_set(study, "flags", "%s", flags);
    result_set(study, "ir", "%s", subject->header->ir);
    json_object_set(study, "counterexample", subject->trial.hint);
    json_object_set_new(study, "instructions", json_integer(subject->size));
}

// The result that the case's header tells of.
static json_t *claimed_result(const Subject *subject) {
    static const char *const KEYS[] = {"verdict", "reason", "signature"};
    json_t *result = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        result_set(result, KEYS[i], "%s", finding_get(subject->header, KEYS[i]));
    json_object_set(result, "counterexample", subject->trial.hint);
    return result;
}

json_t *group_exhibit(const Desk *desk, const json_t *group) {
    json_t *exhibit = json_object();
    g_autofree char *text = result_text(group, "case") ? g_strdup(result_text(group, "case"))
                                                       : reduce_smallest(desk, group);
    g_auto(Subject) subject = {0};
    if (!text || !subject_parse(&subject, desk->setup, text, NULL))
        return exhibit;
    result_set(exhibit, "case", "%s", text);
    add_facts(exhibit, desk, &subject);
    json_auto_t *claimed = claimed_result(&subject);
    Trial trial = suspect_trial(&(Suspect){desk->jury, desk->backend, subject.trial, claimed});
    trial.with_assembly = true;
    json_auto_t *result = jury_run(desk->jury, &trial);
    json_object_set(exhibit, "assembly", json_object_get(result, "assembly"));
    json_object_set(exhibit, "log", json_object_get(result, "log"));
    return exhibit;
}

static json_t *repeat(const Suspect *suspect, const json_t *group) {
    Trial trial = suspect_trial(suspect);
    unsigned runs = result_is_hang(suspect->result) ? 1 : REPEATS, failures = 0;
    for (unsigned i = 0; i < runs; i++)
        failures += suspect_fails(suspect, &trial);
    return json_pack("{si si sb}", "runs", runs, "failures", failures, "flaky",
                     failures < runs || json_object_get(group, "flaky"));
}

json_t *group_study(const Desk *desk, const json_t *group, json_t *releases) {
    const char *text = result_text(group, "case");
    g_auto(Subject) subject = {0};
    if (desk_is_late(desk) || !text || !subject_parse(&subject, desk->setup, text, NULL))
        return json_object();
    json_auto_t *claimed = claimed_result(&subject);
    Suspect suspect = {desk->jury, desk->backend, subject.trial, claimed};
    json_auto_t *study = repeat(&suspect, group);
    json_object_set_new(study, "cause", cause_find(&suspect));
    json_object_set_new(study, "releases", releases_try(&suspect, releases));
    return desk_is_late(desk) ? json_object() : json_incref(study);
}
