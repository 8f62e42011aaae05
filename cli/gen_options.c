#include "cli/gen_options.h"

#include "support/error.h"

enum { MAX_SIZE = 10000 };

bool gen_flags_read(const GenFlags *flags, const Options *options, GenOptions *gen, uint64_t *seed,
                    GError **error) {
    unsigned size = 0;
    if (flags->seed && !g_ascii_string_to_unsigned(flags->seed, 10, 0, G_MAXUINT64, seed, NULL))
        return fail(error, "--seed takes a number from 0 to 2^64-1, not '%s'", flags->seed);
    if (flags->size && !options_parse_number("--size", flags->size, 1, MAX_SIZE, &size, error))
        return false;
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
