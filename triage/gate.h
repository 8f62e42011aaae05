// What a run against a base found: the answer to "did this patch break anything?".
#pragma once

#include "verify/result/change.h"

// In the folder of a campaign or of `ci`.
#define GATE_FILE "gate.json"

typedef enum GateStage { GATE_PROVE, GATE_VALIDATE, GATE_REPLAY, GATE_FUZZ, GATE_STAGES } GateStage;

// A function, case or rule whose verdict the patch changed.
typedef struct GateItem {
    GateStage stage;
    Result *result; // with `change` and `base_verdict`; its report holds the counterexample
    unsigned count; // of the inputs that show it
    // Of a regressed function. Each may be NULL; a side that crashes has no listing.
    const char *flags;                  // as llc takes them
    const char *input;                  // the IR, reduced if the stage reduces
    const char *listing, *base_listing; // of `input`, as assembly
} GateItem;

typedef struct GateCounts {
    unsigned checked;   // the items that were compared
    unsigned differing; // of those, the ones whose code or rule is not the base's
    unsigned undecided; // of those, the ones that neither side decides
    unsigned old_faults;
    unsigned regressed, weakened, fixed;
    unsigned declined;            // the programs that the base compiles, and the backend declines
    unsigned unsupported;         // of a campaign, the functions with that verdict
    unsigned unsorted;            // the faults that a campaign had not judged when it ended
    unsigned unreadable, skipped; // inputs that were not compared; the second, for want of time
} GateCounts;

typedef struct Gate {
    const char *backend, *base; // for a person to read; NULL if only rules were compared
    GPtrArray *regressed, *weakened, *fixed;      // of GateItem; a campaign lists only some
    GateCounts *prove, *validate, *replay, *fuzz; // NULL for a stage that did not run
    double seconds;
} Gate;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GateItem, struct_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, struct_unref)
extern const StructType GATE_TYPE, GATE_ITEM_TYPE, GATE_COUNTS_TYPE;
extern const char *const GATE_STAGE_NAMES[GATE_STAGES + 1];

// NULL if `stage` did not run.
const GateCounts *gate_counts(const Gate *gate, GateStage stage);
// Marks `stage` as run.
GateCounts *gate_start(Gate *gate, GateStage stage);
void gate_counts_add(GateCounts *total, const GateCounts *counts);
GateCounts gate_total(const Gate *gate);

void gate_count(GateCounts *counts, const Result *result);
// Counts a result, and lists it by its change unless that is `same`.
void gate_add(Gate *gate, GateStage stage, const Result *result);

// Whether a campaign ran, and had no function that it could check or call identical.
bool gate_has_empty_campaign(const Gate *gate);
// A weakened function of a campaign, or of the replay beside one, is only counted.
int gate_exit_status(const Gate *gate);
