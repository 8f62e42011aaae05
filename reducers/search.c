#include "reducers/search.h"

#include "reducers/likeness.h"
#include "reducers/names.h"
#include "support/clock.h"

// A candidate whose run takes much longer than the best one's has lost the way out of a loop.
static const double LEAST_RUN_SECONDS = 0.1, RUN_SLACK = 5;

typedef struct Candidate {
    size_t first; // of its sites
    char *text, *checksum;
    CodegenFlags flags;
    json_t *hint;
} Candidate;

static void candidate_clear(void *data) {
    Candidate *candidate = data;
    g_free(candidate->text);
    g_free(candidate->checksum);
    json_decref(candidate->hint);
}

bool search_must_stop(const Search *search) {
    return trials_interrupted() || clock_seconds() >= search->job->deadline;
}

void search_accept(Search *search, const char *text, const CodegenFlags *flags, json_t *result) {
    Reduced *best = &search->best;
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, text, NULL);
    g_autofree char *old = best->text;
    best->text = g_strdup(text);
    best->flags = *flags;
    best->size = program_size(module);
    json_decref(best->result);
    best->result = result;
    json_t *counterexample = json_object_get(result, "counterexample");
    if (search->values) {
        json_object_clear(search->values);
        json_object_update(search->values, json_object_get(counterexample, "values"));
        json_object_update(search->values, json_object_get(counterexample, "arguments"));
    }
    json_object_del(counterexample, "values");
    if (search->trial.effort == EFFORT_HINT)
        search->trial.check_seconds =
            LEAST_RUN_SECONDS + RUN_SLACK * json_number_value(json_object_get(result, "seconds"));
    search->accepted++;
}

static void apply(const Search *search, const Pass *pass, LLVMContextRef context, Draft *draft) {
    draft->flags = search->best.flags;
    draft->values = search->values;
    if (pass->traits & PASS_TEXT)
        draft->text = g_strdup(search->best.text);
    else
        draft_open(draft, program_parse(context, search->best.text, NULL));
    pass->apply(draft);
}

size_t search_count_sites(const Search *search, const Pass *pass) {
    if (pass->traits & (search->values ? PASS_FOR_CRASHES : PASS_FOR_RUNS) ||
        (pass->traits & PASS_FOR_GROUPS && !search->job->any_clause))
        return 0;
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(Draft) draft = {0};
    apply(search, pass, context, &draft);
    return draft.sites;
}

// The failing run, with a value for each parameter of the candidate.
static json_t *make_hint(const Search *search, LLVMModuleRef module) {
    json_t *hint = json_copy(json_object_get(search->best.result, "counterexample"));
    LLVMValueRef function = hint ? LLVMGetNamedFunction(module, search->trial.function) : NULL;
    if (!function)
        return hint;
    json_t *arguments = json_object();
    for (LLVMValueRef p = LLVMGetFirstParam(function); p; p = LLVMGetNextParam(p)) {
        g_autofree char *name = g_strdup(llvm_name(p));
        char *suffix = g_strrstr(name, COPY_SUFFIX);
        if (suffix && !json_object_get(search->values, name))
            *suffix = 0;
        json_object_set(arguments, llvm_name(p), json_object_get(search->values, name));
    }
    json_object_set_new(hint, "arguments", arguments);
    return hint;
}

// The edited program, if it is valid.
static LLVMModuleRef edit(const Search *search, const Pass *pass, LLVMContextRef context,
                          Draft *draft) {
    apply(search, pass, context, draft);
    if (draft->text)
        return program_parse(context, draft->text, NULL);
    draft_finish(draft, pass->traits & PASS_SWEEPS);
    return program_is_valid(draft->module) ? g_steal_pointer(&draft->module) : NULL;
}

// The same for trials that differ only in the names of values. Spoils those of `module`.
static char *fingerprint(const Search *search, LLVMModuleRef module, const CodegenFlags *flags,
                         const json_t *hint) {
    const char *function = search->trial.function;
    json_auto_t *tidy = search->trial.test ? NULL : names_tidy(module, &function, false, hint);
    g_autofree char *inputs = json_dumps(json_object_get(tidy, "arguments"), JSON_ENCODE_ANY);
    g_autofree char *text = program_print(module);
    bool inputs_matter = inputs && search->trial.effort == EFFORT_HINT;
    g_autofree char *all =
        g_strdup_printf("%d %s %s %u %d %s %s", search->trial.effort, flags->cpu, flags->features,
                        flags->level, flags->pic, inputs_matter ? inputs : "", text);
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, all, -1);
}

// In all that a pass may change.
static bool flags_equal(const CodegenFlags *a, const CodegenFlags *b) {
    return g_strcmp0(a->cpu, b->cpu) == 0 && g_strcmp0(a->features, b->features) == 0 &&
           a->level == b->level && a->pic == b->pic;
}

// False if it is not worth a trial.
static bool make_candidate(Search *search, const Pass *pass, size_t end, Candidate *candidate) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(Draft) draft = {.first = candidate->first, .end = end};
    g_auto(LLVMModuleRef) module = edit(search, pass, context, &draft);
    if (!module || program_size(module) + !!(pass->traits & PASS_SHRINKS) > search->best.size)
        return false;
    Hazards hazards = hazards_count(module, search_runs_program(search));
    if (hazards_grew(&search->hazards, &hazards))
        return false;
    g_autofree char *text = program_print(module);
    const CodegenFlags *flags = &draft.flags;
    if (g_str_equal(text, search->best.text) && flags_equal(flags, &search->best.flags))
        return false;
    json_auto_t *hint = make_hint(search, module);
    g_autofree char *checksum = fingerprint(search, module, flags, hint);
    if (g_hash_table_contains(search->tried, checksum))
        return false;
    *candidate = (Candidate){candidate->first, g_steal_pointer(&text), g_steal_pointer(&checksum),
                             *flags, json_incref(hint)};
    return true;
}

static bool keeps_failure(const Search *search, const Pass *pass, const json_t *result) {
    // A search for a new counterexample may find another bug, as an invented operation may.
    bool is_risky = !(pass->traits & PASS_FOR_GROUPS) &&
                    (pass->traits & PASS_INVENTS || search->trial.effort > EFFORT_HINT);
    return failures_alike(search->best.result, result, search->job->any_clause) &&
           !(is_risky && failure_has_new_instructions(search->best.result, result));
}

// Tries the candidates side by side. The first that keeps the failure wins, and those after it are
// forgotten, so the outcome does not depend on the number of workers.
static const Candidate *try_candidates(Search *search, const Pass *pass, const GArray *candidates) {
    const ReduceJob *job = search->job;
    for (unsigned i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        Trial trial = search->trial;
        trial.text = candidate->text;
        trial.flags = candidate->flags;
        trial.hint = candidate->hint;
        trial_pool_begin(job->pool, i, &trial);
    }
    const Candidate *winner = NULL;
    for (unsigned i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        json_auto_t *result = trial_pool_finish(job->pool, i);
        search->best.trials++;
        if (winner)
            continue;
        g_hash_table_add(search->tried, g_strdup(candidate->checksum));
        if (keeps_failure(search, pass, result)) {
            search_accept(search, candidate->text, &candidate->flags, json_incref(result));
            winner = candidate;
        }
    }
    search->best.pass = pass->name;
    if (job->progress && candidates->len)
        job->progress(job->context, &search->best);
    return winner;
}

void search_sweep(Search *search, const Pass *pass, size_t chunk) {
    bool is_single = pass->traits & PASS_SINGLE;
    for (size_t end = search_count_sites(search, pass); end && !search_must_stop(search);) {
        g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
        g_array_set_clear_func(candidates, candidate_clear);
        while (end && candidates->len < trial_pool_workers(search->job->pool) &&
               !search_must_stop(search)) {
            Candidate candidate = {.first = end - MIN(chunk, end)};
            if (make_candidate(search, pass, is_single ? candidate.first + 1 : end, &candidate))
                g_array_append_val(candidates, candidate);
            end = candidate.first;
        }
        const Candidate *winner = try_candidates(search, pass, candidates);
        if (winner && is_single)
            return;
        if (winner)
            end = MIN(winner->first, search_count_sites(search, pass));
    }
}
