#include "reducers/search.h"

#include "reducers/names.h"
#include "support/clock.h"
#include "support/text.h"
#include "verify/result/identity.h"

// A candidate whose run takes much longer than the best one's has lost the way out of a loop.
static const double LEAST_RUN_SECONDS = 0.1, RUN_SLACK = 5;

// The words of a listing, outside directives, labels and comments, that are no register or symbol.
static const char MNEMONIC[] = "(?:^\\s*\\..*|^\\S+:.*|//.*|;.*|[#@$.][#\\w.$]+|\\bcall \\S+|"
                               "\\b[a-zA-Z]\\d+\\w*)(*SKIP)(*F)|([a-zA-Z_][\\w.]*)";

typedef struct EditedProgram {
    size_t first; // of its sites
    char *text, *checksum;
    CodegenFlags flags;
    Counterexample *hint;
} EditedProgram;

static void candidate_clear(void *data) {
    EditedProgram *candidate = data;
    g_free(candidate->text);
    g_free(candidate->checksum);
    struct_unref(candidate->hint);
}

bool search_must_stop(const Search *search) {
    return search->best.is_known || trials_interrupted() ||
           clock_seconds() >= search->job->deadline;
}

void search_accept(Search *search, const char *text, const CodegenFlags *flags, Result *result) {
    Reduced *best = &search->best;
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, text, NULL);
    g_autofree char *old = best->text;
    best->text = g_strdup(text);
    best->flags = *flags;
    best->size = program_size(module);
    struct_replace(&best->result, result);
    Counterexample *counterexample = result->counterexample;
    if (search->values) {
        text_table_free(search->values);
        search->values = text_table_new();
    }
    if (search->values && counterexample) {
        text_table_set_all(&search->values, counterexample->values);
        text_table_set_all(&search->values, counterexample->arguments);
        g_clear_pointer(&counterexample->values, text_table_free);
    }
    if (search->trial.effort == EFFORT_HINT)
        search->trial.check_seconds = LEAST_RUN_SECONDS + RUN_SLACK * result->seconds;
    search->accepted++;
}

static void apply(const Search *search, const Pass *pass, LLVMContextRef context, Draft *draft) {
    draft->flags = search->best.flags;
    draft->values = search->values;
    if (pass->traits & PASS_TEXT)
        draft->text = g_strdup(search->best.text);
    else
        draft_open(draft, program_parse(context, search->best.text, NULL));
    draft->is_for_groups = search->job->any_clause;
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
static Counterexample *make_hint(const Search *search, LLVMModuleRef module) {
    Counterexample *hint = struct_copy(search->best.result->counterexample);
    LLVMValueRef function = hint ? LLVMGetNamedFunction(module, search->trial.function) : NULL;
    if (!function)
        return hint;
    text_table_free(hint->arguments);
    hint->arguments = text_table_new();
    for (LLVMValueRef p = LLVMGetFirstParam(function); p; p = LLVMGetNextParam(p)) {
        g_autofree char *name = g_strdup(llvm_name(p));
        char *suffix = g_strrstr(name, COPY_SUFFIX);
        if (suffix && !text_table_get(search->values, name))
            *suffix = 0;
        text_table_set(&hint->arguments, llvm_name(p), text_table_get(search->values, name));
    }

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
                         const Counterexample *hint) {
    const char *function = search->trial.function;
    g_autoptr(Counterexample) tidy =
        search->trial.test ? NULL : names_tidy(module, &function, false, hint);
    Counterexample only_arguments = {.arguments = tidy ? tidy->arguments : NULL};
    g_autofree char *inputs = struct_print(&COUNTEREXAMPLE_TYPE, &only_arguments);
    g_autofree char *text = program_print(module);
    bool inputs_matter = search->trial.effort == EFFORT_HINT;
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
static bool make_candidate(Search *search, const Pass *pass, size_t end, EditedProgram *candidate) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(Draft) draft = {.first = candidate->first, .end = end};
    g_auto(LLVMModuleRef) module = edit(search, pass, context, &draft);
    if (!module || program_size(module) + !!(pass->traits & PASS_SHRINKS) > search->best.size)
        return false;
    const char *name = search->trial.function;
    LLVMValueRef function = name ? LLVMGetNamedFunction(module, name) : NULL;
    if (name && (!function || LLVMIsDeclaration(function)))
        return false;
    Hazards hazards = hazards_count(module, search_runs_program(search));
    if (hazards_grew(&search->hazards, &hazards))
        return false;
    g_autofree char *text = program_print(module);
    const CodegenFlags *flags = &draft.flags;
    if (g_str_equal(text, search->best.text) && flags_equal(flags, &search->best.flags))
        return false;
    g_autoptr(Counterexample) hint = make_hint(search, module);
    g_autofree char *checksum = fingerprint(search, module, flags, hint);
    if (g_hash_table_contains(search->tried, checksum))
        return false;
    *candidate = (EditedProgram){candidate->first, g_steal_pointer(&text),
                                 g_steal_pointer(&checksum), *flags, struct_ref(hint)};
    return true;
}

static GPtrArray *mnemonics(const Result *result) {
    const char *assembly = result->assembly;
    return text_find_distinct(MNEMONIC, assembly ? assembly : "");
}

// Whether the assembly of `after` has a kind of instruction that the one of `before` has not.
static bool has_new_instructions(const Result *before, const Result *after) {
    g_autoptr(GPtrArray) old = mnemonics(before);
    g_autoptr(GPtrArray) new = mnemonics(after);
    for (unsigned i = 0; i < new->len; i++)
        if (!g_ptr_array_find_with_equal_func(old, new->pdata[i], g_str_equal, NULL))
            return true;
    return false;
}

bool search_is_same_bug(const Search *search, const Result *result) {
    const Result *best = search->best.result;
    // A wrong value is like any wrong run, since it may be where that began.
    bool may_move = search->job->any_clause && identity_is_wrong_value(identity_of(result));
    return same_bug(best, result, may_move ? SAME_WRONG_RUN : SAME_SYMPTOM);
}

// A search for a new counterexample may find another bug, as an invented operation may.
static bool compares_listings(const Search *search, const Pass *pass) {
    return search->values && !(pass->traits & PASS_FOR_GROUPS) &&
           (pass->traits & PASS_INVENTS || search->trial.effort > EFFORT_HINT);
}

static bool keeps_failure(const Search *search, const Pass *pass, const Result *result) {
    return search_is_same_bug(search, result) &&
           !(compares_listings(search, pass) && has_new_instructions(search->best.result, result));
}

// A listing takes a second compilation, so the best program gets one only when it is needed.
static void list_best(Search *search) {
    Reduced *best = &search->best;
    Trial trial = search->trial;
    trial.text = best->text;
    trial.flags = best->flags;
    trial.hint = best->result->counterexample;
    trial.with_assembly = true;
    g_autoptr(Result) result = trial_pool_run(search->job->pool, &trial);
    text_set(&best->result->assembly, or_empty(result->assembly));
}

// Tries the candidates side by side. The first that keeps the failure wins, and those after it are
// forgotten, so the outcome does not depend on the number of workers.
static const EditedProgram *try_candidates(Search *search, const Pass *pass,
                                           const GArray *candidates) {
    const ReduceJob *job = search->job;
    if (candidates->len && compares_listings(search, pass) && !search->best.result->assembly)
        list_best(search);
    for (unsigned i = 0; i < candidates->len; i++) {
        const EditedProgram *candidate = &g_array_index(candidates, EditedProgram, i);
        Trial trial = search->trial;
        trial.text = candidate->text;
        trial.flags = candidate->flags;
        trial.hint = candidate->hint;
        trial.with_assembly = compares_listings(search, pass) || search->trial.effort > EFFORT_HINT;
        trial_pool_begin(job->pool, i, &trial);
    }
    const EditedProgram *winner = NULL;
    for (unsigned i = 0; i < candidates->len; i++) {
        const EditedProgram *candidate = &g_array_index(candidates, EditedProgram, i);
        g_autoptr(Result) result = trial_pool_finish(job->pool, i);
        search->best.trials++;
        if (winner)
            continue;
        g_hash_table_add(search->tried, g_strdup(candidate->checksum));
        if (keeps_failure(search, pass, result)) {
            search_accept(search, candidate->text, &candidate->flags, struct_ref(result));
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
        g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(EditedProgram));
        g_array_set_clear_func(candidates, candidate_clear);
        while (end && candidates->len < trial_pool_workers(search->job->pool) &&
               !search_must_stop(search)) {
            EditedProgram candidate = {.first = end - MIN(chunk, end)};
            if (make_candidate(search, pass, is_single ? candidate.first + 1 : end, &candidate))
                g_array_append_val(candidates, candidate);
            end = candidate.first;
        }
        const EditedProgram *winner = try_candidates(search, pass, candidates);
        if (winner && is_single)
            return;
        if (winner)
            end = MIN(winner->first, search_count_sites(search, pass));
    }
}
