#include "fuzz/feedback/steering.h"

#include "support/arena.h"

// Traits share a fixed table, so that memory stays flat.
enum { SLOTS = 1 << 20, ESTABLISHED_FAULTS = 3, HANG_WEIGHT = 200 };
static const double ESTABLISHED_RATE = 0.5;
// Keeps one lucky fault from outscoring a record of several.
static const double PRIOR_TRIALS = 2;

typedef struct TraitCounts {
    uint32_t trials, faults;
    uint32_t suspicion; // of each of those, how many only stand for the cost of a hang
} TraitCounts;

struct Steering {
    TraitCounts records[SLOTS][2];
};

Steering *steering_new(void) {
    return g_new0(Steering, 1);
}

void steering_free(Steering *steering) {
    g_free(steering);
}

static TraitCounts *record_of(const Steering *steering, Profile profile, const Trait *trait) {
    return (TraitCounts *)&steering->records[trait->hash % SLOTS][profile.level == 0];
}

static double fault_rate(const TraitCounts *record) {
    return record->faults / (record->trials + PRIOR_TRIALS);
}

static bool is_established(const TraitCounts *record) {
    return record->faults >= ESTABLISHED_FAULTS && fault_rate(record) >= ESTABLISHED_RATE;
}

// The share falls as faults mount, but never to nothing: a second bug may hide behind the first.
Outlook steering_outlook(const Steering *steering, Profile profile) {
    Outlook outlook = {0, 1};
    FOR_EACH (Trait, trait, profile.traits) {
        const TraitCounts *record = record_of(steering, profile, trait);
        outlook.risk = MAX(outlook.risk, fault_rate(record));
        if (is_established(record))
            outlook.share = MIN(outlook.share, 1.0 / record->faults);
    }
    return outlook;
}

void steering_passed(Steering *steering, Profile profile) {
    FOR_EACH (Trait, trait, profile.traits) {
        TraitCounts *record = record_of(steering, profile, trait);
        *record = (TraitCounts){record->trials - record->suspicion + 1,
                                record->faults - record->suspicion, 0};
    }
}

static void blame(TraitCounts *record, unsigned weight) {
    record->trials += weight;
    record->faults += weight;
}

static bool may_hang(const Steering *steering, Profile profile, const Trait *trait) {
    const TraitCounts *record = record_of(steering, profile, trait);
    return trait->kind == TRAIT_OPERATION && record->trials && record->faults == record->trials;
}

// Early in a campaign even the commonest operations have not passed yet. So the suspects share the
// weight, and each is cleared by the first program that passes with it.
static void suspect_of_hang(Steering *steering, Profile profile) {
    unsigned suspects = 0;
    FOR_EACH (Trait, trait, profile.traits)
        suspects += may_hang(steering, profile, trait);
    FOR_EACH (Trait, trait, profile.traits) {
        if (!may_hang(steering, profile, trait))
            continue;
        for (unsigned kind = 0; kind < 2; kind++) {
            TraitCounts *record = &steering->records[trait->hash % SLOTS][kind];
            unsigned weight = HANG_WEIGHT / MAX(suspects, 1);
            blame(record, weight);
            record->suspicion += weight;
        }
    }
}

void steering_failed(Steering *steering, Profile profile, bool hung) {
    // A fault that is already explained says nothing against the traits that merely came with it.
    bool explained = steering_outlook(steering, profile).share < 1;
    FOR_EACH (Trait, trait, profile.traits) {
        TraitCounts *record = record_of(steering, profile, trait);
        if (!explained || is_established(record))
            blame(record, 1);
    }
    if (hung)
        suspect_of_hang(steering, profile);
}
