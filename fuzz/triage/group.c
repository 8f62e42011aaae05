#include "fuzz/triage/group.h"

#include "fuzz/triage/releases.h"
#include "reducers/likeness.h"
#include "support/clock.h"

enum { REPEATS = 4 };

// The case of a group of crashes.
static char *reduce_smallest(const Desk *desk, const json_t *group) {
    g_auto(Subject) subject = {0};
    if (!subject_read(&subject, desk->setup, result_text(group, "smallest"), NULL, NULL))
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

static void repeat(json_t *study, const Suspect *suspect, const json_t *group, unsigned runs) {
    Trial trial = suspect_trial(suspect);
    unsigned failures = 0;
    for (unsigned i = 0; i < runs; i++) {
        trial.with_assembly = i == 0;
        json_auto_t *result = jury_run(suspect->jury, &trial);
        failures += failures_alike(suspect->result, result, true);
        json_object_set(study, "assembly", json_object_get(result, "assembly"));
        json_object_set(study, "log", json_object_get(result, "log"));
    }
    json_object_update_new(study,
                           json_pack("{si si sb}", "runs", runs, "failures", failures, "flaky",
                                     failures < runs || json_object_get(group, "flaky")));
}

json_t *group_study(const Desk *desk, const json_t *group, json_t *releases) {
    json_t *study = json_object();
    g_autofree char *text = result_text(group, "case") ? g_strdup(result_text(group, "case"))
                                                       : reduce_smallest(desk, group);
    g_auto(Subject) subject = {0};
    if (!text || !subject_parse(&subject, desk->setup, text, NULL))
        return study;
    result_set(study, "case", "%s", text);
    add_facts(study, desk, &subject);
    json_auto_t *result = claimed_result(&subject);
    Suspect suspect = {desk->jury, desk->backend, subject.trial, result};
    bool has_time = clock_seconds() < desk->deadline;
    repeat(study, &suspect, group, has_time && !result_is_hang(result) ? REPEATS : 1);
    if (has_time) {
        json_object_set_new(study, "cause", cause_find(&suspect));
        json_object_set_new(study, "releases", releases_try(&suspect, releases));
    }
    return study;
}
