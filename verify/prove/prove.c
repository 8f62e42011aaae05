#include "verify/prove/prove.h"

#include "support/cache.h"
#include "support/clock.h"
#include "support/error.h"
#include "support/file.h"
#include "support/pool.h"
#include "verify/prove/docket.h"
#include "verify/prove/witness/witness.h"

#include <errno.h>

enum { CACHED_BUILDS = 4, WITNESS_SECONDS = 2, SPARE_SECONDS = 300 };
static const char CACHE_FOLDER[] = "rules";

typedef struct Run {
    ProveJob *job;
    const GArray *items;
    const char *cache_folder; // or NULL
    WitnessBench bench;
    GError *failure; // to write a witness
} Run;

// Results are kept for each build of this program, since any change to it may change a meaning.
static const char *build_folder(Arena *arena) {
    g_autoptr(GMappedFile) program = g_mapped_file_new("/proc/self/exe", false, NULL);
    if (!program)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(program);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes);
    return arena_printf(arena, "%s/%s", CACHE_FOLDER, digest);
}

static json_t *judge_or_recall(const Run *run, Arena *arena, const DocketItem *item) {
    const Judge *judge = item->judge;
    const Theory *theory = &judge->theory;
    Record rule = item->rule->record;
    if (!run->cache_folder || (judge_is_in_extension(judge, rule) && !judge->wants_every_witness))
        return judge_rule(judge, rule);
    const char *key = arena_printf(arena, "%s-%s-%d-%g-%d", rule_digest(theory->set, arena, rule),
                                   theory->target->name, theory->booleans, judge->timeout_seconds,
                                   judge->wants_every_witness);
    json_t *result = cache_get(run->cache_folder, key);
    if (result) {
        json_object_set_new(result, "cached", json_true());
        return result;
    }
    result = judge_rule(judge, rule);
    cache_put(run->cache_folder, key, result);
    return result;
}

static json_t *work(void *context, size_t index) {
    const Run *run = context;
    g_autoptr(Arena) arena = arena_new();
    double start = clock_seconds();
    if (run->job->deadline && start > run->job->deadline)
        return json_pack("{ss}", "reason", "the run's time was up before it was tried");
    json_t *result = judge_or_recall(run, arena, &g_array_index(run->items, DocketItem, index));
    json_t *witness = witness_pick(&run->bench, json_object_get(result, "candidates"),
                                   result_verdict(result) == VERDICT_REFUTED);
    json_object_del(result, "candidates");
    if (witness)
        json_object_set_new(result, "witness", witness);
    json_object_set_new(result, "seconds", json_real(clock_seconds() - start));
    return result;
}

static void save_witness(Run *run, Arena *arena, const Rule *rule, json_t *result) {
    json_t *witness = json_object_get(result, "witness");
    g_autofree char *place = g_path_get_basename(rule->location);
    char *name = arena_printf(arena, "%s-%.100s.ll", place, rule->name);
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._", '-');
    g_autofree char *path = g_build_filename(run->job->witness_folder, name, NULL);
    char *title = arena_printf(arena, "; The source of %s, at %s", rule->name, place);
    const char *text =
        arena_printf(arena, "%s\n%s", g_strdelimit(title, "\r\n", ' '), result_text(witness, "ir"));
    if (!run->failure && file_write(path, text, strlen(text), &run->failure))
        result_set(witness, "file", "%s", path);
}

static void report_witness(GString *report, Arena *arena, const json_t *witness) {
    const char *outcome = result_text(witness, "outcome"), *reason = result_text(witness, "reason");
    const char *backend = result_text(witness, "backend");
    if (g_str_equal(outcome, "not-reached") || g_str_equal(outcome, "undecided")) {
        report_row(report, "witness",
                   reason ? arena_printf(arena, "undecided under %s: %s", backend, reason)
                          : arena_printf(arena, "did not reach the fault: %s compiles it correctly",
                                         backend));
        return;
    }
    report_row(report, "witness",
               arena_printf(arena, "%s %s %s: %s", outcome, outcome[0] == 'm' ? "by" : "in",
                            backend, reason));
    g_auto(GStrv) lines = g_strsplit(result_text(witness, "ir"), "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line && **line != ';')
            report_row(report, "", *line);
}

static void add_report(const Run *run, Arena *arena, const DocketItem *item, json_t *result) {
    const json_t *witness = json_object_get(result, "witness");
    g_autoptr(GString) report = g_string_new(NULL);
    const RuleSet *set = item->judge->theory.set;
    report_row(report, "rule", rule_print_source(set, arena, item->rule->record));
    report_row(report, "becomes", rule_print_result(set, arena, item->rule->record));
    if (item->rule->origin)
        report_row(report, "from", item->rule->origin);
    g_string_append(report, result_text(result, "report"));
    if (witness)
        report_witness(report, arena, witness);
    else if (run->job->backend && item->judge->theory.target->triple)
        report_row(report, "witness", "none: IR cannot say what its source holds");
    if (result_text(witness, "file"))
        report_row(report, "saved as", result_text(witness, "file"));
    result_set(result, "report", "%s", g_strchomp(report->str));
}

static bool add_opcode(Record record, const void *opcodes) {
    if (record_is(record, "Instruction"))
        json_array_append_new((json_t *)opcodes, json_text(record_label(record)));
    return false;
}

static json_t *opcodes_of(const RuleSet *set, Record rule) {
    json_t *opcodes = json_array();
    add_opcode(rule, opcodes);
    rule_find_record(set, rule, add_opcode, opcodes);
    return opcodes;
}

static void done(void *context, size_t index, json_t *answer, const char *failure) {
    Run *run = context;
    g_autoptr(Arena) arena = arena_new();
    const DocketItem *item = &g_array_index(run->items, DocketItem, index);
    const Rule *rule = item->rule;
    const RuleSet *set = item->judge->theory.set;
    json_auto_t *result = result_new(rule->name, rule->location, VERDICT_UNKNOWN);
    result_set(result, "kind", "%s", judge_kind(item->judge, arena, rule->record));
    result_set(result, "rule", "%s => %s", rule_print_source(set, arena, rule->record),
               rule_print_result(set, arena, rule->record));
    json_object_set_new(result, "opcodes", opcodes_of(set, rule->record));
    if (rule->origin)
        result_set(result, "origin", "%s", rule->origin);
    if (answer)
        json_object_update(result, answer);
    else
        result_set(result, "reason", "%s", failure);
    if (run->job->witness_folder && json_object_get(result, "witness"))
        save_witness(run, arena, rule, result);
    if (result_verdict(result) == VERDICT_REFUTED) {
        result_set(result, "identity", "%s", rule_fingerprint(set, arena, rule->record));
        add_report(run, arena, item, result);
    }
    run->job->report(run->job->context, result);
}

static bool prepare(Run *run, GError **error) {
    const ProveJob *job = run->job;
    if (job->witness_folder && g_mkdir_with_parents(job->witness_folder, 0777) != 0)
        return fail(error, "cannot make %s: %s", job->witness_folder, g_strerror(errno));
    // Witnesses are compiled in workers, where a wrong flag could no longer end the run.
    CodegenFlags flags = job->flags;
    return !(flags.cpu || flags.features) || codegen_resolve(&flags, NULL, error);
}

bool prove_files(ProveJob *job, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Validator) validator = validator_new();
    ValidateOptions options = {.flags = job->flags, .timeout_seconds = WITNESS_SECONDS};
    Run run = {job, .bench = {job->backend, validator, options}};
    if (!prepare(&run, error) || !(run.items = docket_read(arena, job, error)))
        return false;
    run.cache_folder = job->no_cache ? NULL : build_folder(arena);
    pool_run(&(PoolJob){run.items->len, job->jobs, 2 * job->timeout_seconds + SPARE_SECONDS, &run,
                        work, done});
    if (run.cache_folder)
        cache_trim(CACHE_FOLDER, CACHED_BUILDS);
    if (run.failure)
        g_propagate_error(error, run.failure);
    return !run.failure;
}
