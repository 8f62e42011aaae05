#include "triage/triage.h"
#include "cli/commands.h"
#include "cli/print_triage.h"
#include "cli/setup.h"

#include "support/error.h"
#include "support/output.h"
#include "triage/inputs.h"

#include <math.h>

typedef struct CommandFlags {
    const Options *options;
    const char *out, *corpus, *save, *llvm_source;
} CommandFlags;

static int triage(const CommandFlags *request, const GPtrArray *paths, GError **error) {
    const Options *options = request->options;
    const char *known = request->corpus ? request->corpus
                        : request->save ? request->save
                                        : corpus_default_folder();
    g_autoptr(Backend) backend = backend_open(options->backend, error);
    g_autoptr(Corpus) corpus = backend ? corpus_open(known, error) : NULL;
    g_autoptr(Baseline) baseline = corpus ? baseline_read(options->baseline, error) : NULL;
    if (!baseline || (request->out && !output_prepare_folder(request->out, error)) ||
        (request->save && !output_prepare_folder(request->save, error)))
        return EXIT_USAGE;
    Setup setup = setup_of(options);
    g_autoptr(RuleBook) rules = rule_book_new(setup.backend, request->llvm_source);
    if (!rule_book_read(rules, paths, &setup.flags, error))
        return EXIT_USAGE;
    FILE *text = options->json ? stderr : stdout;
    TriageProgress progress = {.out = text};
    TriageJob job = {&setup,
                     backend,
                     paths,
                     corpus,
                     baseline,
                     INFINITY,
                     triage_progress_show,
                     .context = &progress,
                     .rules = rules,
                     .repairs = request->out};
    g_autoptr(Triage) triage = triage_run(&job);
    bool written = (!request->save || triage_save_cases(triage, &job, request->save, error)) &&
                   (!request->out || triage_write(triage, request->out, error));
    if (options->json)
        print_triage_lines(triage);
    print_groups(text, triage, SIZE_MAX, !options->json || !written);
    fputs(triage->groups->len ? "\n" : "", text);
    print_triage_counts(text, triage);
    TriageCounts counts = triage_count(triage);
    return counts.unreadable ? EXIT_USAGE : counts.unsorted ? EXIT_UNDECIDED : 0;
}

static gboolean set_save(G_GNUC_UNUSED const char *flag, const char *folder, void *options,
                         G_GNUC_UNUSED GError **error) {
    ((CommandFlags *)((Options *)options)->command)->save = g_intern_string(folder ? folder : "");
    return true;
}

int command_triage(char **argv, GError **error) {
    g_auto(Options) options = {.timeout_seconds = TRIAGE_SECONDS};
    CommandFlags request = {.options = &options};
    options.command = &request;
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &request.out,
         "Write each group's case, test and patch, and triage.json, here", "DIR"},
        {"corpus", 0, 0, G_OPTION_ARG_FILENAME, &request.corpus, "The known bugs (corpus/)", "DIR"},
        {"llvm-src", 0, 0, G_OPTION_ARG_FILENAME, &request.llvm_source,
         "Blame and repair the rules of this LLVM tree", "DIR"},
        {"save", 0, G_OPTION_FLAG_OPTIONAL_ARG | G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK,
         (void *)set_save, "Add the new groups to the corpus, or to this one", "[DIR]"},
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "PATH...",
        "Groups failing inputs by their cause: findings, the folders of libFuzzer and AFL++, or\n"
        "any .ll, .bc and .c files.",
        "Examples:\n  backstop triage backstop-out\n"
        "  backstop triage crashes/ --backend llc-19 --save corpus\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C | OPTIONS_RESULTS | OPTIONS_PARALLEL, entries};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (!options.arguments[0])
        return fail(error, "triage needs a file or a folder%s",
                    request.save ? ", before --save" : "");
    if (request.save && !*request.save)
        request.save = request.corpus ? request.corpus : "corpus";
    g_autoptr(GPtrArray) paths = inputs_find(options.arguments, error);
    return paths ? triage(&request, paths, error) : EXIT_USAGE;
}
