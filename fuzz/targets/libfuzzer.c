// The libFuzzer target.
#include "fuzz/campaign/harness.h"
#include "fuzz/campaign/worker.h"
#include "fuzz/mutate/mutate.h"

static uint8_t counters[HARNESS_COUNTERS]
    __attribute__((used, section("__libfuzzer_extra_counters")));
static Harness *harness;
static GenOptions options;

// A fuzzing service sets no variable of ours, so a copy named native-TARGET needs none.
static void choose_by_name(const char *program) {
    static const char PREFIX[] = "native-";
    g_autofree char *name = g_path_get_basename(program);
    if (g_str_has_prefix(name, PREFIX)) {
        g_setenv("BACKSTOP_BACKEND", "native", false);
        g_setenv("BACKSTOP_TARGET", name + strlen(PREFIX), false);
    }
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, char ***argv) {
    choose_by_name(**argv);
    options = worker_settings_inherit().gen;
    harness = harness_new();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (harness_run(harness, data, size, counters, sizeof counters))
        harness_trace_llvm(harness, data, size);
    return 0;
}

static size_t mutate_into(uint8_t *out, size_t limit, unsigned seed, const uint8_t *data,
                          size_t size, const uint8_t *donor, size_t donor_size) {
    g_autofree char *text = mutate_text((const char *)data, size, (const char *)donor, donor_size,
                                        limit, &(Random){seed}, &options);
    return text ? (uint8_t *)mempcpy(out, text, strlen(text)) - out : 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed) {
    return mutate_into(data, limit, seed, data, size, NULL, 0);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t limit, unsigned seed) {
    return mutate_into(out, limit, seed, data, size, donor, donor_size);
}
// NOLINTEND(readability-identifier-naming)
