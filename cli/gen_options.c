#include "cli/gen_options.h"

#include "support/error.h"

enum { MAX_SIZE = 10000 };

void gen_flags_clear(GenFlags *flags) {
    g_free(flags->seed);
    g_free(flags->size);
    g_free(flags->without);
    g_free(flags->functions);
}

bool gen_flags_read(const GenFlags *flags, const Options *options, GenOptions *gen, uint64_t *seed,
                    GError **error) {
    guint64 size = 0;
    if (flags->seed && !g_ascii_string_to_unsigned(flags->seed, 10, 0, G_MAXUINT64, seed, NULL))
        return fail(error, "--seed takes a number from 0 to 2^64-1, not '%s'", flags->seed);
    if (flags->size && !g_ascii_string_to_unsigned(flags->size, 10, 1, MAX_SIZE, &size, NULL))
        return fail(error, "--size takes a number from 1 to %d, not '%s'", MAX_SIZE, flags->size);
    *gen = (GenOptions){.size = size,
                        .flags = options->flags,
                        .fixed_level = options->level_given,
                        .fixed_relocation = options->relocation_given};
    CodegenFlags resolved = options->flags;
    return codegen_resolve(&resolved, NULL, error) &&
           (!flags->without || generate_parse_features(flags->without, &gen->excluded, error));
}

bool gen_flags_read_campaign(const GenFlags *flags, const Options *options,
                             CampaignOptions *campaign, GError **error) {
    if (flags->functions && !g_ascii_string_to_unsigned(flags->functions, 10, 1, G_MAXINT64,
                                                        &campaign->functions, NULL))
        return fail(error, "--functions takes a positive number, not '%s'", flags->functions);
    campaign->has_seed = flags->seed;
    return gen_flags_read(flags, options, &campaign->gen, &campaign->seed, error);
}
