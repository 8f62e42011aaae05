#include "verify/prove/selection.h"

#include "backend/native/native.h"
#include "support/error.h"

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
    GArray *items;
    bool *glob_matched;
    size_t picked; // in all shards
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

static bool add_llvm_tree(Clerk *clerk, GError **error) {
    const ProveTarget *target = clerk->target ? clerk->target : &HEXAGON_PROVE_TARGET;
    const char *root = clerk->job->llvm_source, *nested = joined(clerk->arena, root, "llvm");
    if (g_file_test(joined(clerk->arena, nested, "lib"), G_FILE_TEST_IS_DIR))
        root = nested;
    char *main_file = joined(clerk->arena, root, target->main_file);
    const char *needed[] = {joined(clerk->arena, root, "include/llvm/Target/Target.td"),
                            clerk->paths->len ? NULL : main_file};
    for (size_t i = 0; i < G_N_ELEMENTS(needed); i++)
        if (needed[i] && !g_file_test(needed[i], G_FILE_TEST_IS_REGULAR))
            return fail(error, "%s is not an LLVM source tree: there is no %s",
                        clerk->job->llvm_source, needed[i]);
    g_ptr_array_add(clerk->tree_folders, joined(clerk->arena, root, "include"));
    g_ptr_array_add(clerk->tree_folders,
                    arena_own(clerk->arena, g_path_get_dirname(main_file), g_free));
    if (!clerk->paths->len)
        g_ptr_array_add(clerk->paths, main_file);
    return true;
}

static bool is_picked(const Clerk *clerk, const Rule *rule) {
    char *const *globs = clerk->job->globs;
    bool picked = !globs || !*globs;
    g_autofree char *place = g_path_get_basename(rule->location);
    for (size_t i = 0; globs && globs[i]; i++) {
        bool matches = g_pattern_match_simple(globs[i], rule->name) ||
                       g_pattern_match_simple(globs[i], place) ||
                       g_pattern_match_simple(globs[i], rule->location);
        clerk->glob_matched[i] |= matches;
        picked |= matches;
    }
    return picked;
}

// With no `path`, the native backend's own rules.
static bool add_file(Clerk *clerk, const char *path, GError **error) {
    ProveJob *job = clerk->job;
    TablegenInput input = {path, (const char *const *)job->include_folders,
                           (const char *const *)clerk->tree_folders->pdata,
                           (const char *const *)job->defines, job->no_cache};
    const RuleSet *set =
        path ? rules_load(clerk->arena, &input, error)
             : native_rules(clerk->arena, clerk->target ? clerk->target->name : "hexagon", error);
    if (!set)
        return false;
    const ProveTarget *target = clerk->target ? clerk->target : prove_target_named(set->target);
    target = target ? target : prove_target_generic();
    Prover prover = {{set, target, clerk->booleans ? clerk->booleans : target->booleans,
                      prove_byte_order(set->target)},
                     job->timeout_seconds,
                     job->witness_folder};
    SelectedRule item = {.prover = arena_copy(clerk->arena, &prover, sizeof prover)};
    size_t definitions = 0;
    FOR_EACH (Rule, rule, set->rules) {
        item.rule = rule;
        if (prover_is_definition(item.prover, rule->record))
            definitions++;
        else if (is_picked(clerk, rule) && clerk->picked++ % MAX(job->shards, 1) == job->shard)
            g_array_append_val(clerk->items, item);
    }
    job->definition_count += definitions;
    return definitions < set->rules->len || fail(error,
                                                 "%s: no rules: it has no Pat, and its "
                                                 "instructions' Patterns are all that defines them",
                                                 path);
}

static GPtrArray *list_of(Arena *arena, char *const *words) {
    GPtrArray *list = arena_pointers(arena);
    for (; words && *words; words++)
        g_ptr_array_add(list, *words);
    return list;
}

static bool read_files(Clerk *clerk, GError **error) {
    const ProveJob *job = clerk->job;
    if (!read_settings(clerk, error) || (job->llvm_source && !add_llvm_tree(clerk, error)))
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
    job->definition_count = 0;
    return read_files(&clerk, error) ? clerk.items : NULL;
}
