// The flags that gen, fuzz and ci share.
#pragma once

#include "cli/options.h"
#include "fuzz/campaign/campaign.h"

static const double MAX_CAMPAIGN_SECONDS = 1e9;

// As typed. Give each to a G_OPTION_ARG_STRING entry.
typedef struct GenFlags {
    const char *seed, *size, *without, *functions;
} GenFlags;

// clang-format off
#define GEN_ENTRIES(flags)                                                                         \
    {"size", 0, 0, G_OPTION_ARG_STRING, &(flags).size,                                             \
     "About this many instructions in each function (the seed chooses)", "N"},                     \
    {"without", 0, 0, G_OPTION_ARG_STRING, &(flags).without,                                       \
     "Features of the generator to leave out, such as floats,loops", "LIST"}
#define CAMPAIGN_ENTRIES(flags)                                                                    \
    {"seed", 0, 0, G_OPTION_ARG_STRING, &(flags).seed, "Decides the programs (a random one)", "N"},\
    {"functions", 0, 0, G_OPTION_ARG_STRING, &(flags).functions,                                   \
     "End the campaign after this many functions", "N"},                                           \
    GEN_ENTRIES(flags)
// clang-format on

// Leaves `*seed` alone if there is no --seed.
bool gen_flags_read(const GenFlags *flags, const Options *options, GenOptions *gen, uint64_t *seed,
                    GError **error);
bool gen_flags_read_campaign(const GenFlags *flags, const Options *options,
                             CampaignOptions *campaign, GError **error);
