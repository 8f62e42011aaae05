#include "verify/prove/repair/repair.h"
#include "cli/commands.h"
#include "cli/print.h"
#include "cli/prove_options.h"
#include "support/error.h"
#include "support/file.h"
#include "verify/solver/certify/certify.h"

#include <unistd.h>

static json_t *json_texts(const GPtrArray *texts) {
    json_t *list = texts ? json_array() : NULL;
    FOR_EACH_ITEM (char, text, texts)
        json_array_append_new(list, json_text(text));
    return list;
}

// The refutation, with the verdict that the rule has after the patch.
static void print_json(const Repair *repair) {
    json_t *line = struct_to_json(&RESULT_TYPE, repair->refutation);
    json_t *details =
        repair->obstacle
            ? json_pack("{so}", "obstacle", json_text(repair->obstacle))
            : json_pack("{si ss so so* si si sb so*}", "fix", repair->fix, "kind", repair->title,
                        "edits", json_texts(repair->edits), "rule",
                        repair->rule ? json_text(repair->rule) : NULL, "cost_before",
                        repair->cost_before, "cost", repair->cost, "matches_less",
                        repair->matches_less, "covered_by", json_texts(repair->covered_by));
    Verdict verdict = repair->obstacle ? VERDICT_REFUTED
                      : repair->proof  ? repair->proof->verdict
                                       : VERDICT_VACUOUS;
    json_object_update_new(line,
                           json_pack("{ss ss ss so}", "verdict", verdict_name(verdict),
                                     "base_verdict", verdict_name(VERDICT_REFUTED), "change",
                                     CHANGE_NAMES[repair->obstacle ? CHANGE_SAME : CHANGE_FIXED],
                                     "repair", details));
    if (verdict == VERDICT_PROVED)
        json_object_set_new(line, "certified", json_boolean(repair->proof->certified));
    print_json_line(line);
}

// "a.td:1, 2; b.td:3", from places that each have their file.
static void add_places(GString *report, const char *label, const char *start,
                       const GPtrArray *places) {
    g_autoptr(GString) text = g_string_new(start);
    const char *last = "";
    FOR_EACH_ITEM (char, place, places) {
        const char *name = strrchr(place, '/') ? strrchr(place, '/') + 1 : place;
        size_t length = strcspn(name, ":") + 1;
        if (!strncmp(name, last, length) && strcmp(name, last) != 0)
            g_string_append_printf(text, ", %s", name + length);
        else if (strcmp(name, last) != 0)
            g_string_append_printf(text, "%s%s", *last ? "; " : "", name);
        last = name;
    }
    report_row(report, label, text->str);
}

static void add_fix(GString *report, const Repair *repair, const GArray *all) {
    g_autoptr(Arena) arena = arena_new();
    FOR_EACH_ITEM (char, edit, repair->edits)
        report_row(report, edit == repair->edits->pdata[0] ? "edit" : "", edit);
    if (repair->rule) {
        report_row(report, "now", repair->rule);
        report_row(report, "proof",
                   repair->proof->certified ? "proved, and Z3 confirms it" : "proved");
        report_row(report, "cost",
                   arena_printf(arena, "%u instruction%s; it was %u", repair->cost,
                                plural(repair->cost), repair->cost_before));
    }
    if (repair->covered_by)
        add_places(report, "covered", repair->rule ? "what it no longer matches, by " : "by ",
                   repair->covered_by);
    else if (repair->matches_less)
        report_row(report, "covered",
                   "by no rule that was found: see that what it gave up is selected");
    GPtrArray *others = arena_pointers(arena);
    FOR_EACH (Repair, other, all)
        if (other != repair && other->fix == repair->fix)
            g_ptr_array_add(others, (void *)other->refutation->location);
    if (others->len)
        add_places(
            report, "also",
            arena_printf(arena, "fixes %u more rule%s, at ", others->len, plural(others->len)),
            others);
}

static void print_text(FILE *out, const Repair *repair, const GArray *all) {
    FOR_EACH (Repair, other, all)
        if (other < repair && !repair->obstacle && other->fix == repair->fix)
            return;
    const Result *result = repair->refutation;
    g_autoptr(GString) report = g_string_new(NULL);
    report_row(report, "fault", result->reason);
    g_string_append_printf(report, "%s\n", result->report);
    if (!repair->obstacle)
        add_fix(report, repair, all);
    fprintf(out, "%s: %s: %s: %s\n%s\n", result->location, result->name,
            repair->obstacle ? "not fixed" : "fixed",
            repair->obstacle ? repair->obstacle : repair->title, report->str);
}

static void print_summary(FILE *out, const RepairJob *job, size_t fixed, const char *path) {
    const VerdictCounts *counts = &job->counts;
    size_t refuted = counts->of[VERDICT_REFUTED];
    size_t undecided = counts->of[VERDICT_UNKNOWN] + counts->of[VERDICT_UNSUPPORTED];
    fprintf(out, "%zu rule%s: %zu refuted, %zu undecided. ", counts->total, plural(counts->total),
            refuted, undecided);
    if (fixed)
        fprintf(out, "%s fixes %zu of the %zu refuted.\n", path, fixed, refuted);
    else
        fprintf(out, "%s is empty.\n", path);
    if (fixed)
        fputs(
            job->is_generated
                ? "llvm-tblgen -gen-dag-isel accepts the patched files.\n"
                : "llvm-tblgen -gen-dag-isel refuses even the unpatched files. To check the patch "
                  "with it, pass --tblgen with the program of their release.\n",
            out);
}

static void print_progress(const char *step) {
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "%s\n", step);
}

int command_repair(char **argv, GError **error) {
    const char *output = NULL;
    gboolean no_cache = false;
    RepairJob job = {.progress = print_progress};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the patch here", "PATCH"},
        PROVE_ENTRIES(job.prove, no_cache),
        {"tblgen", 0, 0, G_OPTION_ARG_FILENAME, &job.tablegen,
         "The llvm-tblgen of the tree's release, which must accept the patch", "PROGRAM"},
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "[FILE.td...] -o PATCH", "Writes a patch with which the refuted rules are proved.",
        "Examples:\n  backstop repair rules.td -o fix.patch\n"
        "  backstop repair --llvm-src llvm-project --tblgen build/bin/llvm-tblgen -o fix.patch\n",
        PROVE_GROUPS, entries};
    g_auto(Options) options = {.timeout_seconds = PROVE_SECONDS};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (!output)
        return fail(error, "repair needs -o PATCH");
    if (options.baseline)
        return fail(error, "repair takes no --baseline; --rule picks rules");
    g_autoptr(Certifier) certifier = certifier_new((CertifyOptions){0});
    g_autoptr(Arena) arena = arena_new();
    prove_job_fill(&job.prove, &options, no_cache);
    job.certifier = certifier;
    if (!repair_files(&job, arena, error) || !file_write_text(output, job.patch, error))
        return EXIT_USAGE;
    FILE *out = options.json || g_str_equal(output, "-") ? stderr : stdout;
    size_t fixed = 0;
    FOR_EACH (Repair, repair, job.repairs) {
        fixed += !repair->obstacle;
        if (options.json)
            print_json(repair);
        else
            print_text(out, repair, job.repairs);
    }
    print_summary(out, &job, fixed, output);
    return fixed == job.repairs->len ? 0 : EXIT_FAULT;
}
