// What release 0.1.0 wrote goes into the structs and comes out the same, key for key.
#include "support/json_file.h"
#include "triage/report/data.h"

#define STORED TESTS_DIR "/lit/stored/Inputs/"

static void assert_kept(const StructType *type, const json_t *json) {
    void *value = struct_from_json(type, json);
    json_auto_t *again = struct_to_json(type, value);
    struct_unref(value);
    g_autofree char *before = json_dumps(json, JSON_SORT_KEYS);
    g_autofree char *after = json_dumps(again, JSON_SORT_KEYS);
    g_assert_nonnull(before);
    g_assert_cmpstr(before, ==, after);
}

static void assert_lines_kept(const StructType *type, const char *path) {
    json_auto_t *lines = json_lines_read(path, NULL);
    g_assert_cmpuint(json_array_size(lines), >, 1);
    for (size_t i = 0; i + 1 < json_array_size(lines); i++)
        assert_kept(type, json_array_get(lines, i));
}

static void every_key_is_kept(void) {
    assert_lines_kept(&RESULT_TYPE, STORED "baseline.jsonl");
    assert_lines_kept(&RESULT_TYPE, STORED "campaign/rules.jsonl");
    assert_lines_kept(&REPLAYED_CASE_TYPE, STORED "campaign/replay.jsonl");
    json_auto_t *triage = json_file_read(STORED "campaign/triage.json", TRIAGE_FORMAT, NULL);
    assert_kept(&TRIAGE_TYPE, triage);
}

static void a_missing_verdict_is_no_proof(void) {
    static const char *const TEXTS[] = {"{}", "[]", "{\"verdict\": 0}", "{\"verdict\": \"fine\"}"};
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        g_autoptr(Result) result = struct_parse(&RESULT_TYPE, TEXTS[i]);
        g_assert_cmpint(result->verdict, ==, VERDICT_UNKNOWN);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stored/every-key-is-kept", every_key_is_kept);
    g_test_add_func("/stored/a-missing-verdict-is-no-proof", a_missing_verdict_is_no_proof);
    return g_test_run();
}
