// The built-in engine: batches of fresh programs, and of mutants of the seeds. With a base it also
// mutates the programs whose code differs, so that the change is seen from many sides.
#include "backend/llvm/api.h"
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/executor.h"
#include "fuzz/mutate/mutate.h"
#include "support/file.h"
#include "triage/finding.h"

#include <signal.h>

enum { MAX_KEPT = 512, MAX_KEPT_SIZE = 120, MAX_SEED_MIB = 1, SEEDS_PER_TURN = 96 };
enum { CONTENDERS = 3, WEAR_PER_USE = 2, SPLICE_PERCENT = 25, OTHER_FLAGS_PERCENT = 25 };
enum {
    SEED_PERCENT = 20,
    HVX_PERIOD = 6,
    HVX_PERIOD_WITH_BASE = 4,
    HVX_BATCH_SIZE = 10,
    HVX_SEARCH = 200
};

typedef struct Kept {
    char *text;
    unsigned wear; // its size, and more for each use
} Kept;

typedef struct Generator {
    Executor *executor;
    const GenOptions *gen;
    Random random;
    GArray *differing, *seeds; // of Kept
    unsigned read_seeds;
    uint64_t hvx_batch;
} Generator;

static void keep(Generator *generator, GArray *list, const FuzzProgram *program) {
    Kept kept = {.wear = fuzz_program_size(program)};
    if (kept.wear > MAX_KEPT_SIZE && list->len)
        return;
    if (list->len == MAX_KEPT) {
        unsigned index = random_below(&generator->random, MAX_KEPT);
        g_free(g_array_index(list, Kept, index).text);
        g_array_remove_index_fast(list, index);
    }
    kept.text = fuzz_program_print(program);
    g_array_append_val(list, kept);
}

// A mutant of a small program is the likeliest to keep what differs, and the solver decides it.
static FuzzProgram *choose(Generator *generator, LLVMContextRef context) {
    Random *random = &generator->random;
    bool takes_seed = !generator->differing->len ||
                      (generator->seeds->len && random_percent(random, SEED_PERCENT));
    GArray *list = takes_seed ? generator->seeds : generator->differing;
    Kept *best = NULL;
    for (unsigned i = 0; i < CONTENDERS; i++) {
        Kept *kept = &g_array_index(list, Kept, random_below(random, list->len));
        best = best && best->wear <= kept->wear ? best : kept;
    }
    g_assert(best);
    best->wear += WEAR_PER_USE;
    return fuzz_program_parse(context, best->text, strlen(best->text), generator->gen, NULL);
}

static GPtrArray *candidates_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)candidate_free);
}

static bool has_room(const Generator *generator, const GPtrArray *candidates) {
    uint64_t wanted = generator->executor->settings.functions;
    return candidates->len < BATCH_SIZE &&
           (!wanted || generator->executor->checked + candidates->len < wanted);
}

// Takes `program`, which may be NULL.
static void admit(Generator *generator, GPtrArray *candidates, FuzzProgram *program) {
    Candidate *candidate = program ? executor_admit(generator->executor, program) : NULL;
    if (candidate)
        g_ptr_array_add(candidates, candidate);
}

static void run_all(Generator *generator, GPtrArray *candidates) {
    executor_run(generator->executor, (Candidate **)candidates->pdata, candidates->len);
    if (!generator->executor->base || generator->executor->settings.blind)
        return;
    FOR_EACH_ITEM (Candidate, candidate, candidates)
        if (candidate->result->change != CHANGE_REGRESSED && candidate_is_worth_mutating(candidate))
            keep(generator, generator->differing, candidate->program);
}

static void run_fresh(Generator *generator, uint64_t batch, unsigned size) {
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_autoptr(GPtrArray) candidates = candidates_new();
    for (unsigned i = 0; i < size && has_room(generator, candidates); i++)
        admit(generator, candidates,
              fuzz_program_generate(context, generate_batch_seed(batch, i), generator->gen));
    run_all(generator, candidates);
}

static bool has_hvx(const CodegenFlags *flags) {
    return strstr(flags->features, "hvx");
}

// HVX is a large target that few seeds have.
static void run_hvx(Generator *generator) {
    for (unsigned i = 0; i < HVX_SEARCH; i++) {
        uint64_t batch = (uint32_t)--generator->hvx_batch;
        CodegenFlags flags = generate_flags(generate_batch_seed(batch, 0), generator->gen);
        if (has_hvx(&flags)) {
            run_fresh(generator, batch, HVX_BATCH_SIZE);
            return;
        }
    }
}

// A patch may show only under some flags, so a batch mostly has those of a program that showed it.
static void run_mutants(Generator *generator) {
    Random *random = &generator->random;
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_autoptr(GPtrArray) candidates = candidates_new();
    g_autoptr(FuzzProgram) first = choose(generator, context);
    if (!first)
        return;
    CodegenFlags flags = first->flags;
    if (!has_hvx(&flags) && random_percent(random, OTHER_FLAGS_PERCENT))
        flags = generate_flags(random_bits(random), generator->gen);
    for (unsigned i = 0; i < BATCH_SIZE && has_room(generator, candidates); i++) {
        g_autoptr(FuzzProgram) chosen = choose(generator, context);
        bool fits = chosen && chosen->flags.triple == flags.triple &&
                    (!has_hvx(&chosen->flags) || chosen->flags.features == flags.features);
        FuzzProgram *parent = fits ? chosen : first;
        if (parent->flags.triple != flags.triple)
            continue;
        parent->flags = flags;
        g_autoptr(FuzzProgram) donor =
            random_percent(random, SPLICE_PERCENT) ? choose(generator, context) : NULL;
        admit(generator, candidates, mutate(parent, donor, random, generator->gen));
    }
    run_all(generator, candidates);
}

static bool share_flags(const FuzzProgram *a, const FuzzProgram *b) {
    g_autofree char *first = flags_text(&a->flags), *second = flags_text(&b->flags);
    return g_str_equal(first, second);
}

// Each seed is checked as it is, in a batch with those that have the same flags.
static void run_seeds(Generator *generator) {
    const WorkerSettings *settings = &generator->executor->settings;
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_autoptr(GPtrArray) waiting =
        g_ptr_array_new_with_free_func((GDestroyNotify)fuzz_program_free);
    for (; generator->read_seeds < settings->seeds->len && waiting->len < SEEDS_PER_TURN;
         generator->read_seeds++) {
        // A worker that takes another's place starts elsewhere, in case a seed was the cause.
        unsigned index =
            ((uint32_t)settings->stream + (uint64_t)generator->read_seeds) % settings->seeds->len;
        g_autofree char *text =
            index % settings->workers == settings->number
                ? file_read_text(settings->seeds->pdata[index], MAX_SEED_MIB, NULL)
                : NULL;
        FuzzProgram *seed =
            text ? fuzz_program_parse(context, text, strlen(text), generator->gen, NULL) : NULL;
        if (!seed)
            continue;
        keep(generator, generator->seeds, seed);
        g_ptr_array_add(waiting, seed);
    }
    while (waiting->len && !executor_is_done(generator->executor)) {
        g_autoptr(GPtrArray) candidates = candidates_new();
        for (unsigned i = 0; i < waiting->len && has_room(generator, candidates);) {
            if (candidates->len &&
                !share_flags(waiting->pdata[i], ((Candidate *)candidates->pdata[0])->program))
                i++;
            else
                g_ptr_array_add(candidates, candidate_new(g_ptr_array_steal_index(waiting, i)));
        }
        run_all(generator, candidates);
    }
}

static void work(const WorkerSettings *settings) {
    Generator generator = {executor_new(settings),
                           &settings->gen,
                           {settings->stream},
                           g_array_new(false, false, sizeof(Kept)),
                           g_array_new(false, false, sizeof(Kept)),
                           .hvx_batch = settings->stream};
    for (uint64_t batch = (uint32_t)settings->stream; !executor_is_done(generator.executor);
         batch++) {
        if (!settings->blind)
            run_seeds(&generator);
        run_fresh(&generator, batch, BATCH_SIZE);
        if (settings->blind)
            continue;
        // While the usual programs show no fault, half of them give way to rarer ones.
        if (settings->base || !generator.executor->has_seen_fault)
            run_fresh(&generator, FIRST_RARE_BATCH + batch, BATCH_SIZE);
        if (batch % (settings->base ? HVX_PERIOD_WITH_BASE : HVX_PERIOD) == 0)
            run_hvx(&generator);
        if (generator.differing->len || generator.seeds->len)
            run_mutants(&generator);
    }
}

const FuzzEngine GENERATE_ENGINE = {"generate", true, NULL, work, SIGKILL, false};
