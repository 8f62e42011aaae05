#include "verify/prove/repair/repair.h"

#include "support/error.h"
#include "support/process.h"
#include "verify/prove/patch/pairs.h"
#include "verify/prove/repair/search.h"
#include "verify/prove/selection.h"

typedef struct Run {
    RepairJob *job;
    Arena *arena;
    const GArray *items; // of SelectedRule
    GPtrArray *results;  // one for each
    GPtrArray *provers;  // one for each file
    Draft *draft;
    GHashTable *repairs; // a refuted rule's record to its index in the job's, plus one
    GPtrArray *kept;     // of Fix: those that TableGen has confirmed
} Run;

static void note_result(void *context, Result *result) {
    Run *run = context;
    g_ptr_array_add(run->results, arena_own(run->arena, struct_ref(result), struct_unref));
    counts_add(&run->job->counts, result);
}

static Repair *repair_of(const Run *run, const Rule *rule) {
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(run->repairs, rule->record));
    return index ? &g_array_index(run->job->repairs, Repair, index - 1) : NULL;
}

static void set_applied(const Run *run, const GPtrArray *fixes, bool is_applied) {
    for (guint i = 0; i < fixes->len; i++) {
        const GPtrArray *edits = ((Fix *)fixes->pdata[is_applied ? i : fixes->len - 1 - i])->edits;
        for (guint j = 0; j < edits->len; j++)
            if (is_applied)
                edit_apply(edits->pdata[j], run->draft, run->arena);
            else
                edit_undo(edits->pdata[edits->len - 1 - j], run->draft);
    }
}

static GArray *files_with(const Run *run, Arena *arena, const GPtrArray *fixes) {
    set_applied(run, fixes, true);
    GArray *files = draft_changed_files(run->draft, arena);
    set_applied(run, fixes, false);
    return files;
}

static const Mended *mended_in(const GPtrArray *fixes, const Rule *rule) {
    FOR_EACH_ITEM (Fix, fix, fixes)
        FOR_EACH (Mended, mended, fix->mended)
            if (mended->rule == rule)
                return mended;
    return NULL;
}

// Why the patched form of one rule is not as it should be, or NULL. `proofs` gets its result.
static const char *check_pair(const Run *run, const Prover *base, const Prover *patched,
                              const RulePair *pair, const GPtrArray *fixes, GHashTable *proofs) {
    const Mended *mended = pair->base ? mended_in(fixes, pair->base) : NULL;
    const char *place = (pair->base ? pair->base : pair->rule)->location;
    if (pair->is_equal && !mended)
        return NULL;
    if (!pair->rule || !pair->base || prover_is_definition(base, pair->base->record))
        return mended && !mended->text
                   ? NULL
                   : arena_printf(run->arena, "its fix has another effect at %s", place);
    Result *after = prover_decide(patched, pair->rule->record);
    g_hash_table_insert(proofs, (void *)pair->base, after);
    if (after->verdict == VERDICT_PROVED)
        return NULL;
    g_autoptr(Result) before = prover_decide(base, pair->base->record);
    if (!mended && after->verdict != VERDICT_REFUTED &&
        !verdict_is_worse(before->verdict, after->verdict))
        return NULL;
    return arena_printf(run->arena, "with its fix, the rule at %s is %s", place,
                        verdict_name(after->verdict));
}

static const char *check_generator(Run *run, const TablegenInput *base,
                                   const TablegenInput *input) {
    g_autoptr(GError) refusal = NULL;
    if (!run->job->is_generated || tablegen_generates_selector(input, run->job->tablegen, &refusal))
        return NULL;
    run->job->is_generated = tablegen_generates_selector(base, run->job->tablegen, NULL);
    return run->job->is_generated ? arena_printf(run->arena, "with its fix, %s", refusal->message)
                                  : NULL;
}

// Has TableGen read the files with `fixes` in them, and decides each rule that then differs.
// Returns what is wrong, or NULL.
static const char *check_fixes(Run *run, const GPtrArray *fixes, GHashTable *proofs) {
    g_autoptr(Arena) arena = arena_new();
    const GArray *edited = files_with(run, arena, fixes);
    FOR_EACH_ITEM (Prover, base, run->provers) {
        const RuleSet *set = base->rule_context.set;
        TablegenInput input = set->input;
        input.edited = edited;
        g_autoptr(GError) error = NULL;
        Prover patched = *base;
        patched.certifier = run->job->certifier;
        if (!(patched.rule_context.set = rules_load(arena, &input, &error)))
            return arena_printf(run->arena, "with its fix, %s", error->message);
        const GArray *pairs = rules_pair(arena, patched.rule_context.set, set);
        const char *problem = NULL;
        FOR_EACH (RulePair, pair, pairs)
            problem = problem ? problem : check_pair(run, base, &patched, pair, fixes, proofs);
        if (problem || (problem = check_generator(run, &set->input, &input)))
            return problem;
    }
    return NULL;
}

// Keeps as many of the fixes as it can. TableGen is slow, so it tries them all at once first.
static void confirm(Run *run, Fix **fixes, unsigned count) {
    g_autoptr(GHashTable) proofs = g_hash_table_new_full(NULL, NULL, NULL, struct_unref);
    guint known = run->kept->len;
    for (unsigned i = 0; i < count; i++)
        g_ptr_array_add(run->kept, fixes[i]);
    run->job->progress(arena_printf(run->arena, "Checking %u of the fixes with TableGen", count));
    const char *problem = check_fixes(run, run->kept, proofs);
    if (problem)
        g_ptr_array_set_size(run->kept, (int)known);
    if (problem && count > 1) {
        confirm(run, fixes, count / 2);
        confirm(run, fixes + count / 2, count - count / 2);
        return;
    }
    for (unsigned i = 0; i < count; i++)
        FOR_EACH (Mended, mended, fixes[i]->mended) {
            Repair *repair = repair_of(run, mended->rule);
            Result *proof = struct_ref(g_hash_table_lookup(proofs, mended->rule));
            arena_own(run->arena, proof, struct_unref);
            if (repair) {
                repair->obstacle = problem;
                repair->proof = proof;
            }
        }
}

static const char *on_one_line(Arena *arena, const char *text) {
    g_autoptr(GRegex) blanks = g_regex_new("\\s+", G_REGEX_RAW, 0, NULL);
    return arena_own(arena, g_regex_replace_literal(blanks, text, -1, 0, " ", 0, NULL), g_free);
}

// Of C++, only the line that changes.
static const char *describe_code(Arena *arena, const Replacement *it, unsigned *line) {
    const char *old = it->site->start, *new = it->text;
    for (size_t length;
         length = strcspn(new, "\n") + 1, new[length - 1] && !strncmp(old, new, length); ++*line) {
        old += length;
        new += length;
    }
    int old_length = (int)MIN(strcspn(old, "\n"), (size_t)(it->site->end - old));
    return arena_printf(arena, "%.*s -> %.*s", old_length, old, (int)strcspn(new, "\n"), new);
}

static const char *describe_replacement(Arena *arena, const Replacement *it) {
    const Syntax *site = it->site;
    unsigned line = site->line;
    const char *change = !it->text ? "deleted"
                         : site->kind == SYNTAX_CODE
                             ? describe_code(arena, it, &line)
                             : arena_printf(arena, "%.*s -> %s", (int)(site->end - site->start),
                                            site->start, it->text);
    return on_one_line(arena,
                       arena_printf(arena, "%s:%u: %s", syntax_file(site)->name, line, change));
}

static GPtrArray *describe_edits(Arena *arena, const Fix *fix) {
    GPtrArray *lines = arena_pointers(arena);
    FOR_EACH_ITEM (Edit, edit, fix->edits)
        for (unsigned i = 0; i < edit->count; i++)
            g_ptr_array_add(lines, (void *)describe_replacement(arena, &edit->replacements[i]));
    return lines;
}

static void note_fix(const Run *run, const Fix *fix, unsigned number) {
    const Edit *first = fix->edits->pdata[0], *last = fix->edits->pdata[fix->edits->len - 1];
    FOR_EACH (Mended, mended, fix->mended) {
        Repair *repair = repair_of(run, mended->rule);
        if (!repair)
            continue;
        *repair = (Repair){repair->refutation,
                           .fix = number,
                           first == last
                               ? first->title
                               : arena_printf(run->arena, "%s, and %s", first->title, last->title),
                           describe_edits(run->arena, fix),
                           mended->text,
                           .cost_before = mended->cost_before,
                           mended->cost,
                           mended->matches_less};
    }
}

// A later fix may have mended the rule that takes what an earlier one gave up.
static void note_cover(const Run *run, Mender *mender, Mended *mended) {
    Repair *repair = repair_of(run, mended->rule);
    if (!repair || !mended->matches_less)
        return;
    if (!mended->cover)
        mender_cover(mender, mended);
    repair->covered_by = mended->cover ? arena_pointers(run->arena) : NULL;
    FOR_EACH_ITEM (Rule, rule, mended->cover)
        if (!texts_contain(repair->covered_by, rule->location))
            g_ptr_array_add(repair->covered_by, (void *)rule->location);
}

static GPtrArray *find_fixes(Run *run) {
    Mender *mender = mender_new(run->arena, run->draft);
    GPtrArray *fixes = arena_pointers(run->arena);
    FOR_EACH_ITEM (Prover, prover, run->provers)
        mender_add(mender, prover);
    for (guint i = 0; i < run->items->len; i++)
        mender_note(mender, g_array_index(run->items, SelectedRule, i).rule,
                    ((Result *)run->results->pdata[i])->verdict);
    FOR_EACH (SelectedRule, item, run->items) {
        Repair *repair = repair_of(run, item->rule);
        if (!repair || repair->fix)
            continue;
        run->job->progress(arena_printf(run->arena, "Seeking a fix for %s", item->rule->location));
        Fix *fix = mender_fix(mender, item->prover, item->rule, &repair->obstacle);
        if (fix) {
            g_ptr_array_add(fixes, fix);
            note_fix(run, fix, fixes->len);
        }
    }
    FOR_EACH_ITEM (Fix, fix, fixes)
        FOR_EACH (Mended, mended, fix->mended)
            note_cover(run, mender, mended);
    // The records go back to what the files say, since each check starts from those.
    set_applied(run, fixes, false);
    FOR_EACH_ITEM (Fix, fix, fixes)
        FOR_EACH_ITEM (Edit, edit, fix->edits)
            edit_refresh(edit, run->draft, NULL, NULL);
    return fixes;
}

// With no "diff --git" line, git takes the paths from the working folder, even inside a repository.
static bool add_diff(GString *patch, const SourceFile *file, const char *root, GError **error) {
    g_autofree char *folder = g_strconcat(root, g_str_has_suffix(root, "/") ? "" : "/", NULL);
    if (!g_str_has_prefix(file->path, folder))
        return fail(error, "%s is to be patched, and lies outside %s", file->path, root);
    const char *path = file->path + strlen(folder), *end = strchr(path, ' ') ? "\t" : "";
    g_autofree char *old = g_strconcat("a/", path, end, NULL);
    g_autofree char *new = g_strconcat("b/", path, end, NULL);
    const char *argv[] = {"diff", "-u", "-a", "-L", old, "-L", new, file->path, "-", NULL};
    g_auto(ProcessResult) result = {0};
    if (!process_run(&(ProcessSpec){argv, file->text, .input_size = strlen(file->text)}, &result,
                     error))
        return false;
    g_string_append(patch, g_bytes_get_data(result.output, NULL));
    return !*result.errors || fail(error, "%s", g_strchomp(result.errors));
}

static bool write_patch(const Run *run, GError **error) {
    const ProveJob *prove = &run->job->prove;
    bool has_files = prove->paths && *prove->paths;
    g_autofree char *root =
        g_canonicalize_filename(prove->llvm_source && !has_files ? prove->llvm_source : ".", NULL);
    g_autoptr(GString) patch = g_string_new(NULL);
    const GArray *files = files_with(run, run->arena, run->kept);
    FOR_EACH (SourceFile, file, files)
        if (!add_diff(patch, file, root, error))
            return false;
    run->job->patch = arena_printf(run->arena, "%s", patch->str);
    return true;
}

bool repair_files(RepairJob *job, Arena *arena, GError **error) {
    Run run = {job,
               arena,
               .results = arena_pointers(arena),
               arena_pointers(arena),
               draft_new(arena),
               arena_table(arena, NULL, NULL),
               arena_pointers(arena)};
    job->repairs = arena_array(arena, sizeof(Repair));
    job->prove.context = &run;
    job->prove.report = note_result;
    if (!(run.items = rules_select(arena, &job->prove, error)) ||
        !prove_rules(&job->prove, run.items, error))
        return false;
    for (guint i = 0; i < run.items->len; i++) {
        const SelectedRule *item = &g_array_index(run.items, SelectedRule, i);
        Repair repair = {.refutation = run.results->pdata[i]};
        if (!g_ptr_array_find(run.provers, item->prover, NULL))
            g_ptr_array_add(run.provers, (void *)item->prover);
        if (repair.refutation->verdict == VERDICT_REFUTED)
            g_hash_table_insert(run.repairs, (void *)item->rule->record,
                                GUINT_TO_POINTER(g_array_append_val(job->repairs, repair)->len));
    }
    const GPtrArray *fixes = job->repairs->len ? find_fixes(&run) : run.kept;
    job->is_generated = true;
    if (fixes->len)
        confirm(&run, (Fix **)fixes->pdata, fixes->len);
    return write_patch(&run, error);
}
