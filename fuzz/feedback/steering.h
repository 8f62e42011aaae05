// Learns which traits go with faults, so that a campaign can spend its time away from the bugs that
// it knows.
#pragma once

#include "fuzz/feedback/traits.h"

#include <stdbool.h>

typedef struct Steering Steering;

Steering *steering_new(void);
void steering_free(Steering *steering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Steering, steering_free)

// A function's traits, and its level of optimisation: -O0 has bugs of its own.
typedef struct Profile {
    GArray *traits;
    unsigned level;
} Profile;

// How likely the function is to fail, and what share of those like it is still worth trying.
typedef struct Outlook {
    double risk, share;
} Outlook;

Outlook steering_outlook(const Steering *steering, Profile profile);
void steering_passed(Steering *steering, Profile profile);
// A hang costs so much that one is enough to steer away.
void steering_failed(Steering *steering, Profile profile, bool hung);
