// libFuzzer and AFL++. A worker turns into the engine, whose target reports to the campaign.
#include "backend/llvm/api.h"
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/harness.h"
#include "fuzz/campaign/messages.h"
#include "fuzz/campaign/seeds.h"
#include "fuzz/program.h"
#include "support/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static const char LIBFUZZER_TARGET[] = "backstop-libfuzzer", AFL_TARGET[] = "backstop-afl",
                  AFL_MUTATOR[] = "backstop-afl-mutator.so";

// An absolute path, which no engine takes for a flag.
static char *path_in(const WorkerSettings *settings, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(settings->out, folder, name, NULL);
    return g_canonicalize_filename(path, NULL);
}

// Neither engine takes a seed of 0, or one of more than 31 bits.
static char *seed_text(const WorkerSettings *settings, const char *prefix) {
    return g_strdup_printf("%s%u", prefix, (unsigned)(settings->stream % INT_MAX) + 1);
}

G_NORETURN static void become(const WorkerSettings *settings, const char *engine,
                              const char *const *argv) {
    g_autofree char *name = g_strdup_printf("worker-%u.log", settings->number);
    g_autofree char *log = path_in(settings, engine, name), *folder = g_path_get_dirname(log);
    g_autofree char *packed = worker_settings_print(settings);
    g_setenv(WORKER_VARIABLE, packed, true);
    g_mkdir_with_parents(folder, 0777);
    int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (output >= 0 && dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 &&
        fcntl(settings->channel, F_SETFD, 0) == 0)
        execvp(argv[0], (char *const *)argv);
    messages_fail(&(MessageQueue){.channel = settings->channel},
                  g_error_new(G_FILE_ERROR, 0, "cannot run %s with the log %s: %s", argv[0], log,
                              g_strerror(errno)));
}

static bool prepare_libfuzzer(G_GNUC_UNUSED const WorkerSettings *settings, GError **error) {
    return engine_has_file(LIBFUZZER_TARGET, "clang-22 and libclang-rt-22-dev", error);
}

static void run_libfuzzer(const WorkerSettings *settings) {
    g_autofree char *program = installed_file(LIBFUZZER_TARGET);
    g_autofree char *corpus = path_in(settings, "libfuzzer", "queue");
    g_autofree char *seeds = path_in(settings, QUEUE_FOLDER, NULL);
    g_autofree char *seed = seed_text(settings, "-seed=");
    g_autofree char *length = g_strdup_printf("-max_len=%d", MAX_INPUT_BYTES);
    g_autofree char *artifacts = g_strconcat("-artifact_prefix=", corpus, "/../", NULL);
    g_mkdir_with_parents(corpus, 0777);
    // The campaign keeps the time limits. A deep chain of mutants would all be much alike.
    become(settings, "libfuzzer",
           (const char *[]){program, seed, length, artifacts, "-timeout=0", "-mutate_depth=2",
                            "-detect_leaks=0", corpus, seeds, NULL});
}

// AFL++ does not start from nothing.
static bool prepare_afl(const WorkerSettings *settings, GError **error) {
    if (!tool_require("afl-fuzz", error) || !engine_has_file(AFL_TARGET, "afl++", error) ||
        !engine_has_file(AFL_MUTATOR, "afl++", error))
        return false;
    g_autofree char *folder = path_in(settings, QUEUE_FOLDER, NULL);
    g_auto(LLVMContextRef) context = fuzz_program_context();
    GenOptions smallest = settings->gen;
    smallest.size = 1;
    g_autoptr(FuzzProgram) program = fuzz_program_generate(context, 0, &smallest);
    g_autofree char *text = fuzz_program_print(program);
    return seeds_save(folder, text, error);
}

static void run_afl(const WorkerSettings *settings) {
    static const char *const SWITCHES[] = {"AFL_AUTORESUME",
                                           "AFL_CUSTOM_MUTATOR_ONLY",
                                           "AFL_FAST_CAL",
                                           "AFL_NO_AFFINITY",
                                           "AFL_NO_UI",
                                           "AFL_SKIP_CPUFREQ",
                                           "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"};
    // Sorting a fault takes long, and the campaign keeps the time limits.
    static const char MILLISECONDS[] = "3600000";
    for (size_t i = 0; i < G_N_ELEMENTS(SWITCHES); i++)
        g_setenv(SWITCHES[i], "1", true);
    g_autofree char *program = installed_file(AFL_TARGET), *mutator = installed_file(AFL_MUTATOR);
    g_setenv("AFL_CUSTOM_MUTATOR_LIBRARY", mutator, true);
    g_autofree char *seeds = path_in(settings, QUEUE_FOLDER, NULL);
    g_autofree char *out = path_in(settings, "afl", NULL);
    g_autofree char *name = g_strdup_printf("worker-%u", settings->number);
    g_autofree char *seed = seed_text(settings, "");
    become(settings, "afl",
           (const char *[]){"afl-fuzz", "-i", seeds, "-o", out, "-S", name, "-s", seed, "-t",
                            MILLISECONDS, "--", program, NULL});
}

const FuzzEngine LIBFUZZER_ENGINE = {"libfuzzer",   true,    prepare_libfuzzer,
                                     run_libfuzzer, SIGKILL, true};
const FuzzEngine AFL_ENGINE = {"afl", true, prepare_afl, run_afl, SIGTERM, true};
