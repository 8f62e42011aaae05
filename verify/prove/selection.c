#include "verify/prove/selection.h"

#include "backend/native/native.h"
#include "support/error.h"
#include "verify/prove/patch/pairs.h"
#include "verify/prove/patch/trusted.h"

static const char *const BOOLEAN_NAMES[] = {[BOOLEANS_UNDEFINED] = "undefined",
                                            [BOOLEANS_ZERO_OR_ONE] = "zero-or-one",
                                            [BOOLEANS_ZERO_OR_NEGATIVE_ONE] =
                                                "zero-or-negative-one"};

typedef struct Clerk {
    Arena *arena;
    ProveJob *job;
    const ProveTarget *target; // if the job names one
    Booleans booleans;
    GPtrArray *tree_folders, *paths;
    Trees trees; // under a patch
    GArray *items;
    bool *glob_matched;
    size_t picked, unchanged; // in all shards
} Clerk;

static bool read_settings(Clerk *clerk, GError **error) {
    const ProveJob *job = clerk->job;
    const CodegenFlags *flags = &job->flags;
    const char *name = flags->target;
    if (!name && flags->triple)
        name = arena_printf(clerk->arena, "%.*s", (int)strcspn(flags->triple, "-"), flags->triple);
    if (name && !(clerk->target = prove_target_named(name)))
        return fail(error, "there is no target '%s'; there are hexagon and r600", name);
    for (Booleans kind = BOOLEANS_UNDEFINED; kind < G_N_ELEMENTS(BOOLEAN_NAMES); kind++)
        if (g_strcmp0(BOOLEAN_NAMES[kind], job->booleans) == 0)
            clerk->booleans = kind;
    if (job->booleans && !clerk->booleans)
        return fail(error,
                    "--booleans takes undefined, zero-or-one or zero-or-negative-one, not '%s'",
                    job->booleans);
    return true;
}

static char *joined(Arena *arena, const char *folder, const char *name) {
    return arena_own(arena, g_build_filename(folder, name, NULL), g_free);
}

static const char *main_file_in(const Clerk *clerk, const char *root) {
    return joined(clerk->arena, root,
                  (clerk->target ? clerk->target : &HEXAGON_PROVE_TARGET)->main_file);
}

static bool is_llvm_tree(const Clerk *clerk, const char *folder, GError **error) {
    const char *root = tree_root(clerk->arena, folder);
    const char *needed[] = {joined(clerk->arena, root, "include/llvm/Target/Target.td"),
                            clerk->paths->len ? NULL : main_file_in(clerk, root)};
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
        if (needed[i] && !g_file_test(needed[i], G_FILE_TEST_IS_REGULAR))
            return fail(error, "%s is not an LLVM source tree: there is no %s", folder, needed[i]);
    return true;
}

static bool open_trees(Clerk *clerk, GError **error) {
    Arena *arena = clerk->arena;
    const char *tree = clerk->job->llvm_source, *base = clerk->job->base_source;
    const char *root = tree ? tree_root(arena, tree) : NULL;
    if ((tree && !is_llvm_tree(clerk, tree, error)) ||
        (tree && base && !is_llvm_tree(clerk, base, error)) ||
        (base && !trees_open(&clerk->trees, arena, base, root, clerk->paths, error)))
        return false;
    if (!tree)
        return true;
    const char *main_file = main_file_in(clerk, root);
    g_ptr_array_add(clerk->tree_folders, joined(arena, root, "include"));
    g_ptr_array_add(clerk->tree_folders, arena_own(arena, g_path_get_dirname(main_file), g_free));
    if (!clerk->paths->len)
        g_ptr_array_add(clerk->paths, (void *)main_file);
    return true;
}

static bool is_picked(const Clerk *clerk, const Prover *prover, const Rule *rule) {
    char *const *globs = clerk->job->globs;
    bool picked = !globs || !*globs;
    if (prover_is_definition(prover, rule->record))
        return false;
    for (size_t i = 0; globs && globs[i]; i++) {
        bool matches = rule_is_picked_by(prover->rule_context.set, rule, globs[i]);
        clerk->glob_matched[i] |= matches;
        picked |= matches;
    }
    return picked;
}

static bool is_in_shard(const ProveJob *job, size_t number) {
    return number % MAX(job->shards, 1) == job->shard;
}

static void add_item(Clerk *clerk, SelectedRule item) {
    if (is_in_shard(clerk->job, clerk->picked++))
        g_array_append_val(clerk->items, item);
}

static bool add_changed_rules(Clerk *clerk, const TablegenInput *input, const Prover *prover,
                              GError **error) {
    Arena *arena = clerk->arena;
    const RuleSet *set = prover->rule_context.set, *base = NULL;
    const CxxEdits *edits = cxx_edits_find(&clerk->trees, prover->rule_context.target, error);
    if (!edits || !trees_load_base(&clerk->trees, input, set, &base, error))
        return false;
    Prover *base_prover = arena_copy(arena, prover, sizeof *prover);
    base_prover->rule_context.set = base;
    const GArray *pairs = rules_pair(arena, set, base);
    FOR_EACH (RulePair, pair, pairs) {
        SelectedRule item = {pair->rule ? prover : base_prover,
                             pair->rule ? pair->rule : pair->base,
                             base_prover,
                             pair->base,
                             .is_removed = !pair->rule,
                             .is_equal = pair->is_equal};
        if (!is_picked(clerk, item.prover, item.rule))
            continue;
        if (pair->rule)
            item.edited_cxx = edited_cxx(edits, set, pair->rule->record);
        if (pair->rule && !pair->is_equal)
            item.edited_instruction = edited_instruction(arena, set, base, pair->rule->record);
        if (pair->is_equal && !item.edited_cxx)
            clerk->job->unchanged_count += is_in_shard(clerk->job, clerk->unchanged++);
        else
            add_item(clerk, item);
    }
    return true;
}

static const Prover *prover_for(const Clerk *clerk, const RuleSet *set) {
    const ProveTarget *target = clerk->target ? clerk->target : prove_target_named(set->target);
    target = target ? target : prove_target_generic();
    Prover prover = {{set, target, clerk->booleans ? clerk->booleans : target->booleans,
                      prove_byte_order(set->target)},
                     clerk->job->timeout_seconds,
                     clerk->job->witness_folder,
                     clerk->job->certifier};
    return arena_copy(clerk->arena, &prover, sizeof prover);
}

// With no `path`, the native backend's own rules.
static bool add_file(Clerk *clerk, const char *path, GError **error) {
    ProveJob *job = clerk->job;
    TablegenInput input = {path, (const char *const *)job->include_folders,
                           (const char *const *)clerk->tree_folders->pdata,
                           (const char *const *)job->defines, .no_cache = job->no_cache};
    const RuleSet *set =
        path ? rules_load(clerk->arena, &input, error)
             : native_rules(clerk->arena, clerk->target ? clerk->target->name : "hexagon", error);
    if (!set)
        return false;
    const Prover *prover = prover_for(clerk, set);
    size_t definitions = 0;
    FOR_EACH (Rule, rule, set->rules) {
        definitions += prover_is_definition(prover, rule->record);
        if (!job->base_source && is_picked(clerk, prover, rule))
            add_item(clerk, (SelectedRule){.prover = prover, rule});
    }
    job->definition_count += definitions;
    if (definitions == set->rules->len)
        return fail(error,
                    "%s: no rules: it has no Pat, and its instructions' Patterns are all that "
                    "defines them",
                    path);
    return !job->base_source || add_changed_rules(clerk, &input, prover, error);
}

static GPtrArray *list_of(Arena *arena, char *const *words) {
    GPtrArray *list = arena_pointers(arena);
    for (; words && *words; words++)
        g_ptr_array_add(list, *words);
    return list;
}

static bool read_files(Clerk *clerk, GError **error) {
    const ProveJob *job = clerk->job;
    if (!read_settings(clerk, error) || !open_trees(clerk, error))
        return false;
    if (!clerk->paths->len)
        g_ptr_array_add(clerk->paths, NULL);
    g_ptr_array_add(clerk->tree_folders, (void *)native_include_folder());
    g_ptr_array_add(clerk->tree_folders, NULL);
    for (guint i = 0; i < clerk->paths->len; i++)
        if (!add_file(clerk, clerk->paths->pdata[i], error))
            return false;
    for (size_t i = 0; job->globs && job->globs[i]; i++)
        if (!clerk->glob_matched[i])
            return fail(error, "no rule matches '%s'", job->globs[i]);
    return true;
}

GArray *rules_select(Arena *arena, ProveJob *job, GError **error) {
    Clerk clerk = {.arena = arena,
                   .job = job,
                   .tree_folders = arena_pointers(arena),
                   .paths = list_of(arena, job->paths),
                   .items = arena_array(arena, sizeof(SelectedRule)),
                   .glob_matched = ARENA_NEW(arena, bool, list_of(arena, job->globs)->len)};
    job->definition_count = job->unchanged_count = 0;
    return read_files(&clerk, error) ? clerk.items : NULL;
}
