// The built-in engine: batches of fresh programs, and of mutants of those that showed something
// new.
#include "backend/llvm/api.h"
#include "fuzz/campaign/aim.h"
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/queue.h"
#include "fuzz/mutate/mutate.h"
#include "support/file.h"

#include <signal.h>

enum { MUTANT_PERCENT = 50, SPLICE_PERCENT = 25, MAX_SEED_MIB = 1, SEEDS_PER_BATCH = 8 };

enum { HVX_PERIOD = 6, HVX_BATCH_SIZE = 10, HVX_SEARCH = 200 };

typedef struct Generator {
    Executor *executor;
    Queue *queue; // NULL without feedback
    Random random;
    GPtrArray *unread; // seeds' paths
    uint64_t hvx_batch;
} Generator;

static FuzzProgram *parse(const Generator *generator, LLVMContextRef context, const char *text) {
    return text ? fuzz_program_parse(context, text, strlen(text),
                                     &generator->executor->settings.gen, NULL)
                : NULL;
}

// A mutant takes the flags of its batch, unless one of them has HVX and the other does not.
static FuzzProgram *make_mutant(Generator *generator, LLVMContextRef context,
                                const CodegenFlags *flags) {
    Random *random = &generator->random;
    g_autoptr(FuzzProgram) parent =
        parse(generator, context, queue_choose(generator->queue, random));
    if (!parent || parent->flags.triple != flags->triple ||
        (strstr(parent->flags.features, "hvx") && parent->flags.features != flags->features))
        return NULL;
    parent->flags = *flags;
    g_autoptr(FuzzProgram) donor =
        random_percent(random, SPLICE_PERCENT)
            ? parse(generator, context, queue_choose(generator->queue, random))
            : NULL;
    return mutate(parent, donor, random, &generator->executor->settings.gen);
}

static void run_all(Generator *generator, GPtrArray *candidates) {
    executor_run(generator->executor, (Candidate **)candidates->pdata, candidates->len);
    for (unsigned i = 0; generator->queue && i < candidates->len; i++)
        queue_offer(generator->queue, candidates->pdata[i], &generator->random);
}

static void admit(Generator *generator, GPtrArray *candidates, FuzzProgram *program) {
    Candidate *candidate = executor_admit(generator->executor, program);
    if (candidate)
        g_ptr_array_add(candidates, candidate);
}

static bool has_hvx(const CodegenFlags *flags) {
    return strstr(flags->features, "hvx");
}

static void run_batch(Generator *generator, uint64_t batch, unsigned size) {
    const WorkerSettings *settings = &generator->executor->settings;
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_autoptr(GPtrArray) candidates =
        g_ptr_array_new_with_free_func((GDestroyNotify)candidate_free);
    CodegenFlags flags = generate_flags(generate_batch_seed(batch, 0), &settings->gen);
    uint64_t wanted =
        settings->functions ? settings->functions - generator->executor->checked : BATCH_SIZE;
    // HVX code shows no opcodes, so mutants would only crowd it out.
    bool mutates = generator->queue && !has_hvx(&flags) && batch < FIRST_RARE_BATCH;
    for (unsigned i = 0; i < size && candidates->len < wanted; i++) {
        FuzzProgram *program = mutates && random_percent(&generator->random, MUTANT_PERCENT)
                                   ? make_mutant(generator, context, &flags)
                                   : NULL;
        admit(generator, candidates,
              program
                  ? program
                  : fuzz_program_generate(context, generate_batch_seed(batch, i), &settings->gen));
    }
    run_all(generator, candidates);
}

// HVX is a large target that few seeds have, so it gets small batches of its own as well. They come
// from the batches below the first, where no other comes from.
static void run_hvx_batch(Generator *generator) {
    for (unsigned i = 0; i < HVX_SEARCH && !executor_is_done(generator->executor); i++) {
        uint64_t batch = (uint32_t)--generator->hvx_batch;
        CodegenFlags flags =
            generate_flags(generate_batch_seed(batch, 0), &generator->executor->settings.gen);
        if (has_hvx(&flags)) {
            run_batch(generator, batch, HVX_BATCH_SIZE);
            return;
        }
    }
}

// Each seed is checked as it is, with its own flags.
static void run_seed(Generator *generator) {
    g_autofree char *path = g_ptr_array_steal_index_fast(
        generator->unread, random_below(&generator->random, generator->unread->len));
    g_autofree char *text = file_read_text(path, MAX_SEED_MIB, NULL);
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_autoptr(GPtrArray) candidates =
        g_ptr_array_new_with_free_func((GDestroyNotify)candidate_free);
    FuzzProgram *program = parse(generator, context, text);
    if (!program)
        return;
    queue_keep(generator->queue, program, &generator->random);
    admit(generator, candidates, program);
    run_all(generator, candidates);
}

static void work(const WorkerSettings *settings) {
    if (settings->base) {
        aim_work(settings);
        return;
    }
    Generator generator = {executor_new(settings), .random = {settings->stream},
                           .hvx_batch = settings->stream};
    g_autofree char *folder = g_build_filename(settings->out, QUEUE_FOLDER, NULL);
    if (!settings->blind) {
        generator.queue = queue_new(generator.executor->coverage, folder);
        generator.unread = g_ptr_array_copy(settings->seeds, (GCopyFunc)(void *)g_strdup, NULL);
    }
    for (uint64_t batch = (uint32_t)settings->stream; !executor_is_done(generator.executor);
         batch++) {
        run_batch(&generator, batch, BATCH_SIZE);
        if (!settings->blind && batch % HVX_PERIOD == 0)
            run_hvx_batch(&generator);
        for (unsigned i = 0; generator.unread && generator.unread->len && i < SEEDS_PER_BATCH &&
                             !executor_is_done(generator.executor);
             i++)
            run_seed(&generator);
        // While the usual programs show no fault, half of them give way to rarer ones.
        if (!settings->blind && !generator.executor->has_seen_fault &&
            !executor_is_done(generator.executor))
            run_batch(&generator, FIRST_RARE_BATCH + batch, BATCH_SIZE);
    }
}

const FuzzEngine GENERATE_ENGINE = {"generate", true, NULL, work, SIGKILL, false};
