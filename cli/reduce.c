#include "cli/commands.h"
#include "cli/print.h"
#include "cli/setup.h"
#include "reducers/program.h"
#include "support/clock.h"
#include "support/error.h"
#include "support/file.h"
#include "support/output.h"
#include "triage/examine.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EXIT_SIGNAL_BASE = 128, TEST_SECONDS = 60 };
static const double SAVE_SECONDS = 1, TERMINAL_SECONDS = 0.1, LOG_SECONDS = 5;

typedef struct CommandFlags {
    const Options *options;
    const char *output, *function, *test, *like;
    char **test_arguments;
} CommandFlags;

typedef struct Progress {
    const CommandFlags *request;
    const Backend *backend;
    double shown, saved; // when
    bool is_on_screen;
} Progress;

static char *output_text(const Progress *progress, const Reduced *best) {
    if (progress->request->test)
        return program_text_for(progress->backend, best->text);
    return reduced_print(progress->backend, best);
}

static bool save(const Progress *progress, const Reduced *best, GError **error) {
    g_autofree char *text = output_text(progress, best);
    return file_write_text(progress->request->output, text, error);
}

static void show_progress(void *context, const Reduced *best) {
    Progress *progress = context;
    double now = clock_seconds();
    bool is_terminal = isatty(STDERR_FILENO);
    if (now - progress->shown >= (is_terminal ? TERMINAL_SECONDS : LOG_SECONDS)) {
        fprintf(stderr, "%s%u of %u instructions left after %u trials: %s%s",
                is_terminal ? "\r\033[K" : "", best->size, best->size_before, best->trials,
                best->pass, is_terminal ? "" : "\n");
        progress->shown = now;
        progress->is_on_screen = is_terminal;
    }
    if (now - progress->saved >= SAVE_SECONDS && !file_is_stream(progress->request->output)) {
        save(progress, best, NULL);
        progress->saved = now;
    }
}

// Before the work, so that none is wasted.
static bool check_output(const char *input, const char *output, GError **error) {
    struct stat from, to;
    if (stat(output, &to) == 0 && stat(input, &from) == 0 && from.st_dev == to.st_dev &&
        from.st_ino == to.st_ino)
        return fail(error, "%s is the input, which reduce leaves alone: give -o another file",
                    output);
    return output_check_file(output, error);
}

// A program's path stands for itself, spaces and all. Anything else is split as a shell would.
static GPtrArray *test_words(const CommandFlags *request, GError **error) {
    GPtrArray *all = NULL;
    g_auto(GStrv) words = NULL;
    if (g_file_test(request->test, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *program = g_canonicalize_filename(request->test, NULL);
        texts_add(&all, program);
    } else if (!g_shell_parse_argv(request->test, NULL, &words, error)) {
        g_prefix_error(error, "--test: ");
        return NULL;
    }
    for (char **word = words; word && *word; word++)
        texts_add(&all, *word);
    for (char **word = request->test_arguments; word && *word; word++)
        texts_add(&all, *word);
    return all;
}

static void print_outcome(const CommandFlags *request, const Reduced *reduced, double seconds) {
    const char *path = request->options->arguments[0];
    if (request->options->json) {
        Result result = *reduced->result;
        result.location = path;
        result.assembly = result.log = NULL;
        result.compile_seconds = 0;
        json_t *line = struct_to_json(&RESULT_TYPE, &result);
        json_object_set_new(line, "output", json_text(request->output));
        json_object_update_new(line, json_pack("{si si si sf}", "instructions_before",
                                               reduced->size_before, "instructions", reduced->size,
                                               "trials", reduced->trials, "seconds", seconds));
        print_json_line(line);
    }
    fprintf(stderr, "%s: %s from %u to %u instructions, in %u trials and %.1f s\n%s: %s: %s\n",
            path, reduced->finished ? "reduced" : "interrupted; so far reduced",
            reduced->size_before, reduced->size, reduced->trials, seconds, request->output,
            request->test ? "kept" : verdict_name(reduced->result->verdict),
            reduced->result->reason);
}

static int reduce_file(const CommandFlags *request, const Backend *backend, GError **error) {
    const char *path = request->options->arguments[0];
    double start = clock_seconds();
    Setup setup = setup_of(request->options);
    g_auto(TestCase) test_case = {0};
    g_autoptr(GPtrArray) test = request->test ? test_words(request, error) : NULL;
    if ((request->test && !test) || !check_output(path, request->output, error) ||
        !(test ? test_case_read_as_is(&test_case, &setup, path, error)
               : test_case_read(&test_case, &setup, path, request->function, error)))
        return EXIT_USAGE;
    test_case.trial.test = test;
    if (test)
        test_case.trial.compile_seconds = MAX(setup.timeout_seconds, TEST_SECONDS);
    trials_catch_interrupts();
    g_autoptr(TrialPool) pool = trial_pool_new(setup.jobs);
    g_autoptr(Result) result = test_case_find_fault(pool, backend, &test_case, path, error);
    if (!result)
        return EXIT_USAGE;
    Progress progress = {request, backend, .shown = start, .saved = -INFINITY};
    g_auto(Reduced) reduced = reduce(&(ReduceJob){.pool = pool,
                                                  .trial = test_case.trial,
                                                  .result = result,
                                                  .keep_function_names = request->function,
                                                  .deadline = INFINITY,
                                                  .progress = show_progress,
                                                  .context = &progress});
    if (progress.is_on_screen)
        fputs("\r\033[K", stderr);
    if (!save(&progress, &reduced, error)) {
        g_autofree char *text = output_text(&progress, &reduced);
        fprintf(stderr, "The result, which could not be saved:\n%s\n", text);
        return EXIT_USAGE;
    }
    print_outcome(request, &reduced, clock_seconds() - start);
    return trials_interrupted() ? EXIT_SIGNAL_BASE + trials_interrupted() : 0;
}

int command_reduce(char **argv, GError **error) {
    g_auto(Options) options = {0};
    CommandFlags request = {.options = &options};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output,
         "Where to write; - is standard output", "OUT"},
        {"function", 0, 0, G_OPTION_ARG_FILENAME, &request.function,
         "Keep the failure of this function", "NAME"},
        {"test", 0, 0, G_OPTION_ARG_FILENAME, &request.test,
         "Keep what makes `COMMAND FILE` exit with 0", "COMMAND"},
        {"test-arg", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.test_arguments,
         "One more argument for the test", "WORD"},
        {"like", 0, 0, G_OPTION_ARG_FILENAME, &request.like,
         "Reduce nothing: exit with 0 if FILE fails as ORIGINAL does", "ORIGINAL"},
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {
        "FILE -o OUT", "Shrinks a failing .ll, .bc or .c file, and keeps its failure.",
        "Examples:\n  backstop reduce crash.ll -O0 -o small.ll\n"
        "  backstop reduce big.ll --test ./interesting.sh -o small.ll\n"
        "  llvm-reduce big.ll --test build/backstop --test-arg reduce --test-arg --like=big.ll\n",
        OPTIONS_TARGET | OPTIONS_BACKEND | OPTIONS_C | OPTIONS_RESULTS | OPTIONS_PARALLEL, entries};
    if (!options_parse(&options, &usage, argv, error))
        return EXIT_USAGE;
    if (g_strv_length(options.arguments) != 1)
        return fail(error, "reduce takes one file");
    if (options.baseline || options.shards > 1)
        return fail(error, "reduce works on one failure, and takes no --baseline or --shard");
    if (request.like && (request.output || request.test))
        return fail(error, "--like only compares two files, and takes no -o or --test");
    if (!request.like && !request.output)
        return fail(error, "reduce needs -o OUT; - is standard output");
    if (options.json && g_strcmp0(request.output, "-") == 0)
        return fail(error, "--json and -o - would share standard output");
    g_autoptr(Backend) backend = backend_open(options.backend, error);
    if (!backend)
        return EXIT_USAGE;
    if (!request.like)
        return reduce_file(&request, backend, error);
    return files_fail_alike(setup_of(&options), backend, request.like, options.arguments[0],
                            request.function, error)
               ? 0
               : EXIT_FAULT;
}
