#include "triage/report/facts.h"

static void add(GPtrArray *facts, const char *label, const char *text) {
    if (!label || !text || !*text)
        return;
    g_ptr_array_add(facts, g_strdup(label));
    g_ptr_array_add(facts, g_strdup(text));
}

static void append(GString *list, const char *first, const char *between, const char *second) {
    if (first && second)
        g_string_append_printf(list, "%s%s%s%s", list->len ? ", " : "", first, between, second);
}

static void add_counterexample(GPtrArray *facts, json_t *counterexample) {
    g_autoptr(GString) arguments = g_string_new(NULL);
    g_autoptr(GString) memory = g_string_new(NULL);
    g_autoptr(GString) calls = g_string_new(NULL);
    const char *name = NULL;
    size_t index = 0;
    json_t *item = NULL;
    json_object_foreach (json_object_get(counterexample, "arguments"), name, item) {
        g_autofree char *value = g_strconcat("%", name, NULL);
        append(arguments, value, " = ", json_string_value(item));
    }
    json_object_foreach (json_object_get(counterexample, "registers"), name, item) {
        append(arguments, name, " = ", json_string_value(item));
    }
    json_array_foreach (json_object_get(counterexample, "memory"), index, item) {
        append(memory, result_text(item, "address"), ": ", result_text(item, "bytes"));
    }
    json_array_foreach (json_object_get(counterexample, "calls"), index, item) {
        if (g_strcmp0(result_text(item, "result"), "") != 0)
            append(calls, result_text(item, "callee"), " returns ", result_text(item, "result"));
    }
    add(facts, "input", arguments->str);
    add(facts, "memory", memory->str);
    add(facts, "calls", calls->str);
    add(facts, "expected", result_text(counterexample, "expected"));
    add(facts, "actual", result_text(counterexample, "actual"));
}

static char *corpus_text(const json_t *group) {
    const char *path = result_text(group, "corpus_case");
    if (json_is_true(json_object_get(group, "known")))
        return g_strdup_printf("known: %s", path ? path : "in the baseline");
    return path ? g_strdup_printf("new in this release; others fail so on %s", path)
                : g_strdup("new");
}

static char *flaky_text(const json_t *group) {
    long long runs = json_integer_value(json_object_get(group, "runs"));
    long long failures = json_integer_value(json_object_get(group, "failures"));
    bool flaky = json_is_true(json_object_get(group, "flaky"));
    if (runs < 2 && !flaky)
        return NULL;
    if (flaky && failures == runs)
        return g_strdup("yes: an input failed only at a later try");
    return g_strdup_printf("%s: fails in %lld of %lld more runs", flaky ? "yes" : "no", failures,
                           runs);
}

GPtrArray *group_facts(json_t *group) {
    GPtrArray *facts = g_ptr_array_new_with_free_func(g_free);
    add(facts, result_text(group, "verdict"), result_text(group, "reason"));
    add_counterexample(facts, json_object_get(group, "counterexample"));
    add(facts, "qemu", result_text(group, "qemu"));
    add(facts, "flags", result_text(group, "flags"));
    add(facts, "cause", result_text(json_object_get(group, "cause"), "text"));
    add(facts, "rules", result_text(group, "rules"));
    g_autoptr(GString) releases = g_string_new(NULL);
    const char *version = NULL;
    json_t *outcome = NULL;
    json_object_foreach (json_object_get(group, "releases"), version, outcome) {
        append(releases, version, ": ", result_text(outcome, "outcome"));
    }
    add(facts, "releases", releases->str);
    g_autofree char *corpus = corpus_text(group), *flaky = flaky_text(group);
    add(facts, "corpus", corpus);
    add(facts, "flaky", flaky);
    return facts;
}
