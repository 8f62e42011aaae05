#include "triage/group.h"

#include "backend/command.h"

enum { REPEATS = 4 };

static const StructMember GROUP_MEMBERS[] = {
    {MEMBER(BugGroup, signature, TEXT)},
    {MEMBER(BugGroup, name, TEXT)},
    {MEMBER(BugGroup, verdict, ENUM), .names = VERDICT_NAMES, .fallback = VERDICT_UNKNOWN},
    {MEMBER(BugGroup, target, TEXT)},
    {MEMBER(BugGroup, inputs, TEXTS)},
    {MEMBER(BugGroup, corpus_case, TEXT)},
    {MEMBER(BugGroup, fixed_case, TEXT)},
    {MEMBER(BugGroup, known, FLAG), .beside = ""},
    {MEMBER(BugGroup, smallest, TEXT)},
    {MEMBER(BugGroup, instructions, COUNT), .beside = ""},
    {MEMBER(BugGroup, reason, TEXT)},
    {MEMBER_AS("case", BugGroup, text, TEXT)},
    {MEMBER(BugGroup, function, TEXT)},
    {MEMBER(BugGroup, qemu, TEXT)},
    {MEMBER(BugGroup, command, TEXT)},
    {MEMBER(BugGroup, flags, TEXT)},
    {MEMBER(BugGroup, ir, TEXT)},
    {MEMBER(BugGroup, counterexample, STRUCT), .type = &COUNTEREXAMPLE_TYPE},
    {MEMBER(BugGroup, assembly, TEXT)},
    {MEMBER(BugGroup, log, TEXT)},
    {MEMBER(BugGroup, runs, COUNT)},
    {MEMBER(BugGroup, failures, COUNT), .beside = "runs"},
    {MEMBER(BugGroup, flaky, FLAG), .beside = "runs"},
    {MEMBER(BugGroup, cause, STRUCT), .type = &CAUSE_TYPE},
    {MEMBER(BugGroup, releases, MAP), .type = &RELEASE_OUTCOME_TYPE},
    {MEMBER(BugGroup, rules, TEXT)},
    {MEMBER(BugGroup, saved, TEXT)},
    {MEMBER(BugGroup, path, TEXT)},
};
const StructType GROUP_TYPE = STRUCT_TYPE(BugGroup, GROUP_MEMBERS);

// A group of crashes has no case until now.
static void reduce_smallest(const TriageWorker *worker, BugGroup *group) {
    g_auto(TestCase) test_case = {0};
    if (group->verdict != VERDICT_CRASHED ||
        !test_case_read(&test_case, worker->setup, group->smallest, NULL, NULL))
        return;
    g_autoptr(Result) result = result_explained("", "", VERDICT_CRASHED, group->reason);
    text_set(&result->signature, group->signature);
    g_auto(Reduced) reduced = classify_reduce(worker, &test_case, result);
    g_autofree char *text = reduced_print(worker->backend, &reduced);
    text_set(&group->text, text);
}

void group_reduce(const TriageWorker *worker, BugGroup *group) {
    if (!group->text)
        reduce_smallest(worker, group);
    g_auto(TestCase) test_case = {0};
    if (!group->text || !test_case_parse(&test_case, worker->setup, group->text, NULL))
        return;
    g_autoptr(Result) claimed = finding_result(test_case.header);
    g_autofree char *command = command_for_ir(worker->backend, &test_case.trial.flags, "bug.ll",
                                              claimed->verdict == VERDICT_CRASHED);
    g_autofree char *flags = flags_text(&test_case.trial.flags);
    text_set(&group->function, claimed->name);
    text_set(&group->reason, claimed->reason ? claimed->reason : group->reason);
    text_set(&group->qemu, claimed->qemu);
    text_set(&group->command, command);
    text_set(&group->flags, flags);
    text_set(&group->ir, test_case.header->ir);
    group->counterexample = struct_ref(claimed->counterexample);
    group->instructions = test_case.size;
    Trial trial =
        reproducer_trial(&(Reproducer){worker->pool, worker->backend, test_case.trial, claimed});
    trial.with_assembly = true;
    g_autoptr(Result) result = trial_pool_run(worker->pool, &trial);
    text_set(&group->assembly, result->assembly);
    text_set(&group->log, result->log);
}

void group_analyse(const TriageWorker *worker, BugGroup *group, const TextTable *releases) {
    g_auto(TestCase) test_case = {0};
    if (triage_worker_is_late(worker) || !group->text ||
        !test_case_parse(&test_case, worker->setup, group->text, NULL))
        return;
    g_autoptr(Result) claimed = finding_result(test_case.header);
    Reproducer reproducer = {worker->pool, worker->backend, test_case.trial, claimed};
    Trial trial = reproducer_trial(&reproducer);
    unsigned runs = result_is_hang(claimed) ? 1 : REPEATS, failures = 0;
    for (unsigned i = 0; i < runs; i++)
        failures += reproducer_fails(&reproducer, &trial);
    g_autoptr(Cause) cause = cause_find(&reproducer);
    g_autoptr(GPtrArray) outcomes = releases_try(&reproducer, releases);
    if (triage_worker_is_late(worker))
        return;
    group->runs = runs;
    group->failures = failures;
    group->flaky |= failures < runs;
    group->cause = g_steal_pointer(&cause);
    group->releases = g_steal_pointer(&outcomes);
}
