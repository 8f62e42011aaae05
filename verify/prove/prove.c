#include "verify/prove/prove.h"

#include "support/cache.h"
#include "support/clock.h"
#include "support/error.h"
#include "support/file.h"
#include "support/pool.h"
#include "verify/prove/patch/judge.h"
#include "verify/prove/witness/witness.h"
#include "verify/result/change.h"
#include "verify/solver/certify/certify.h"
#include "verify/solver/log.h"

#include <errno.h>

enum { CACHED_BUILDS = 4, WITNESS_SECONDS = 2, SPARE_SECONDS = 300, DECISIONS_PER_RULE = 6 };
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

static Result *decide_or_recall(const Run *run, Arena *arena, const Prover *prover, Record rule) {
    const RuleContext *rule_context = &prover->rule_context;
    CertifyOptions certifying =
        prover->certifier ? certifier_options(prover->certifier) : (CertifyOptions){0};
    if (!run->cache_folder || certifying.keeps_queries || any_engine_is_off())
        return prover_decide(prover, rule);
    const char *key =
        arena_printf(arena, "%s-%s-%d-%g-%d-%s-%d", rule_digest(rule_context->set, arena, rule),
                     rule_context->target->name, rule_context->booleans, prover->timeout_seconds,
                     prover->wants_every_witness, prover->certifier ? certifier_name() : "",
                     certifying.is_brief);
    json_auto_t *stored = cache_get(run->cache_folder, key);
    Result *result = struct_from_json(&RESULT_TYPE, stored);
    if (result) {
        result->cached = true;
        return result;
    }
    result = prover_decide(prover, rule);
    stored = struct_to_json(&RESULT_TYPE, result);
    cache_put(run->cache_folder, key, stored);
    return result;
}

static void compare_with_base(const Run *run, Arena *arena, const SelectedRule *item,
                              Result **result) {
    g_autoptr(Result) base = NULL;
    if (item->is_equal || item->is_removed)
        base = struct_copy(*result);
    else if (item->base_rule)
        base = decide_or_recall(run, arena, item->base_prover, item->base_rule->record);
    rule_judge_change(item, result, base);
}

static void *work(void *context, size_t index) {
    const Run *run = context;
    g_autoptr(Arena) arena = arena_new();
    double start = clock_seconds();
    if (run->job->deadline && start > run->job->deadline)
        return result_explained(NULL, NULL, VERDICT_UNKNOWN,
                                "the run's time was up before it was tried");
    const SelectedRule *item = &g_array_index(run->items, SelectedRule, index);
    Result *result = decide_or_recall(run, arena, item->prover, item->rule->record);
    if (run->job->base_source)
        compare_with_base(run, arena, item, &result);
    result->witness =
        witness_pick(&run->bench, result->candidates, result->verdict == VERDICT_REFUTED);
    g_clear_pointer(&result->candidates, g_ptr_array_unref);
    result_time(result, start);
    return result;
}

static void save_witness(Run *run, Arena *arena, const SelectedRule *item, Result *result) {
    const Rule *rule = item->rule;
    RuleWitness *witness = result->witness;
    g_autofree char *place = g_path_get_basename(rule->location);
    char *name = arena_printf(arena, "%s-%.100s%s.ll", place, rule->name,
                              item->is_removed ? "-removed" : "");
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._", '-');
    g_autofree char *path = g_build_filename(run->job->witness_folder, name, NULL);
    char *title = arena_printf(arena, "; The source of %s, at %s", rule->name, place);
    const char *text = arena_printf(arena, "%s\n%s", g_strdelimit(title, "\r\n", ' '), witness->ir);
    if (!run->failure && file_write(path, text, strlen(text), &run->failure))
        text_set(&witness->file, path);
}

static void report_witness(GString *report, Arena *arena, const RuleWitness *witness) {
    const char *outcome = witness->outcome, *reason = witness->reason;
    const char *backend = witness->backend;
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
    g_auto(GStrv) lines = g_strsplit(witness->ir, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line && **line != ';')
            report_row(report, "", *line);
}

static const char *rule_text(const RuleSet *set, Arena *arena, Record rule) {
    return arena_printf(arena, "%s => %s", rule_print_source(set, arena, rule),
                        rule_print_result(set, arena, rule));
}

static void report_base(GString *report, Arena *arena, const SelectedRule *item) {
    const RuleSet *set = item->prover->rule_context.set,
                  *base = item->base_prover->rule_context.set;
    const char *was = rule_text(base, arena, item->base_rule->record);
    report_row(report, "was",
               g_str_equal(was, rule_text(set, arena, item->rule->record))
                   ? "the same: the patch edits its predicates, or something that it uses"
                   : was);
}

static void add_report(const Run *run, Arena *arena, const SelectedRule *item, Result *result) {
    const RuleWitness *witness = result->witness;
    g_autoptr(GString) report = g_string_new(NULL);
    const RuleSet *set = item->prover->rule_context.set;
    report_row(report, "rule", rule_print_source(set, arena, item->rule->record));
    report_row(report, "becomes", rule_print_result(set, arena, item->rule->record));
    if (item->base_rule && !item->is_equal)
        report_base(report, arena, item);
    if (item->rule->origin)
        report_row(report, "from", item->rule->origin);
    g_string_append(report, or_empty(result->report));
    if (witness)
        report_witness(report, arena, witness);
    else if (run->job->backend && item->prover->rule_context.target->triple)
        report_row(report, "witness", "none: IR cannot say what its source holds");
    if (witness && witness->file)
        report_row(report, "saved as", witness->file);
    text_set(&result->report, g_strchomp(report->str));
}

static bool add_opcode(Record record, const void *opcodes) {
    if (record_is(record, "Instruction"))
        texts_add((GPtrArray **)opcodes, record_label(record));
    return false;
}

static GPtrArray *opcodes_of(const RuleSet *set, Record rule) {
    GPtrArray *opcodes = g_ptr_array_new_with_free_func(g_free);
    add_opcode(rule, &opcodes);
    rule_find_record(set, rule, add_opcode, &opcodes);
    return opcodes;
}

static void done(void *context, size_t index, void *answer, const char *failure) {
    Run *run = context;
    g_autoptr(Arena) arena = arena_new();
    const SelectedRule *item = &g_array_index(run->items, SelectedRule, index);
    const Rule *rule = item->rule;
    const RuleSet *set = item->prover->rule_context.set;
    g_autoptr(Result) result =
        answer ? struct_ref(answer) : result_explained(NULL, NULL, VERDICT_UNKNOWN, failure);
    text_set(&result->name, rule->name);
    text_set(&result->location, rule->location);
    text_set(&result->kind, prover_kind(item->prover, arena, rule->record));
    text_set(&result->rule, rule_text(set, arena, rule->record));
    result->opcodes = opcodes_of(set, rule->record);
    text_set(&result->origin, rule->origin);
    if (run->job->base_source && !result->change) {
        result_leave_unjudged(result);
        if (!item->base_rule)
            text_set(&result->base_verdict, BASE_ABSENT);
    }

    if (run->job->witness_folder && result->witness)
        save_witness(run, arena, item, result);
    if (result->verdict == VERDICT_REFUTED) {
        text_set(&result->identity, rule_fingerprint(set, arena, rule->record));
        add_report(run, arena, item, result);
    }
    run->job->report(run->job->context, result);
}

static bool prepare(const ProveJob *job, GError **error) {
    if (job->witness_folder && g_mkdir_with_parents(job->witness_folder, 0777) != 0)
        return fail(error, "cannot make %s: %s", job->witness_folder, g_strerror(errno));
    // Witnesses are compiled in workers, where a wrong flag could no longer end the run.
    CodegenFlags flags = job->flags;
    return !(flags.cpu || flags.features) || codegen_resolve(&flags, NULL, error);
}

bool prove_rules(ProveJob *job, const GArray *items, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Validator) validator = validator_new();
    ValidateOptions options = {.flags = job->flags, .timeout_seconds = WITNESS_SECONDS};
    Run run = {job, items, .bench = {job->backend, validator, options}};
    run.cache_folder = job->no_cache ? NULL : build_folder(arena);
    pool_run(&(PoolJob){run.items->len, job->jobs,
                        DECISIONS_PER_RULE * job->timeout_seconds + SPARE_SECONDS, &RESULT_TYPE,
                        &run, work, done});
    if (run.cache_folder)
        cache_trim(CACHE_FOLDER, CACHED_BUILDS);
    if (run.failure)
        g_propagate_error(error, run.failure);
    return !run.failure;
}

bool prove_files(ProveJob *job, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    const GArray *items = prepare(job, error) ? rules_select(arena, job, error) : NULL;
    return items && prove_rules(job, items, error);
}
