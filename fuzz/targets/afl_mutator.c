// The mutator as a library for AFL_CUSTOM_MUTATOR_LIBRARY.
#include "fuzz/campaign/harness.h"
#include "fuzz/campaign/worker.h"
#include "fuzz/mutate/mutate.h"

// An input takes a thousand times longer to run than AFL++ expects, so each gets few mutants.
enum { MUTANTS_PER_TURN = 8, SPLICE_PERCENT = 25 };

typedef struct Mutator {
    GenOptions options;
    Random random;
    char *mutant;
} Mutator;

Mutator *afl_custom_init(G_GNUC_UNUSED void *afl, unsigned seed) {
    Mutator mutator = {.options = worker_settings_inherit().gen, .random = {seed}};
    return g_memdup2(&mutator, sizeof mutator);
}

unsigned afl_custom_fuzz_count(G_GNUC_UNUSED Mutator *mutator, G_GNUC_UNUSED const char *data,
                               G_GNUC_UNUSED size_t size) {
    return MUTANTS_PER_TURN;
}

size_t afl_custom_fuzz(Mutator *mutator, char *data, size_t size, char **out, const char *donor,
                       size_t donor_size, size_t limit) {
    g_free(mutator->mutant);
    mutator->mutant =
        mutate_text(data, size, random_percent(&mutator->random, SPLICE_PERCENT) ? donor : NULL,
                    donor_size, MIN(limit, MAX_INPUT_BYTES), &mutator->random, &mutator->options);
    *out = mutator->mutant ? mutator->mutant : data;
    return mutator->mutant ? strlen(mutator->mutant) : 0;
}

// Trimming in no steps keeps AFL++ from cutting bytes out of programs.
int afl_custom_init_trim(G_GNUC_UNUSED Mutator *mutator, G_GNUC_UNUSED const char *data,
                         G_GNUC_UNUSED size_t size) {
    return 0;
}

size_t afl_custom_trim(G_GNUC_UNUSED Mutator *mutator, G_GNUC_UNUSED char **out) {
    return 0;
}

int afl_custom_post_trim(G_GNUC_UNUSED Mutator *mutator, G_GNUC_UNUSED unsigned char success) {
    return 0;
}

void afl_custom_deinit(Mutator *mutator) {
    g_free(mutator->mutant);
    g_free(mutator);
}
