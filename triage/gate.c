#include "triage/gate.h"

const char *const GATE_STAGE_NAMES[GATE_STAGES + 1] = {[GATE_PROVE] = "prove",
                                                       [GATE_VALIDATE] = "validate",
                                                       [GATE_REPLAY] = "replay",
                                                       [GATE_FUZZ] = "fuzz"};

static const StructMember GATE_ITEM_MEMBERS[] = {
    {MEMBER(GateItem, stage, ENUM), .names = GATE_STAGE_NAMES},
    {MEMBER(GateItem, result, STRUCT), .type = &RESULT_TYPE},
    {MEMBER(GateItem, count, COUNT)},
    {MEMBER(GateItem, flags, TEXT)},
    {MEMBER(GateItem, input, TEXT)},
    {MEMBER(GateItem, listing, TEXT)},
    {MEMBER(GateItem, base_listing, TEXT)},
};
const StructType GATE_ITEM_TYPE = STRUCT_TYPE(GateItem, GATE_ITEM_MEMBERS);

static const StructMember GATE_COUNTS_MEMBERS[] = {
    {MEMBER(GateCounts, checked, COUNT), .beside = ""},
    {MEMBER(GateCounts, differing, COUNT), .beside = ""},
    {MEMBER(GateCounts, undecided, COUNT), .beside = ""},
    {MEMBER(GateCounts, old_faults, COUNT), .beside = ""},
    {MEMBER(GateCounts, regressed, COUNT), .beside = ""},
    {MEMBER(GateCounts, weakened, COUNT), .beside = ""},
    {MEMBER(GateCounts, fixed, COUNT), .beside = ""},
    {MEMBER(GateCounts, declined, COUNT)},
    {MEMBER(GateCounts, unsupported, COUNT)},
    {MEMBER(GateCounts, unsorted, COUNT)},
    {MEMBER(GateCounts, unreadable, COUNT)},
    {MEMBER(GateCounts, skipped, COUNT)},
};
const StructType GATE_COUNTS_TYPE = STRUCT_TYPE(GateCounts, GATE_COUNTS_MEMBERS);

static const StructMember GATE_MEMBERS[] = {
    {MEMBER(Gate, backend, TEXT)},
    {MEMBER(Gate, base, TEXT)},
    {MEMBER(Gate, regressed, LIST), .type = &GATE_ITEM_TYPE},
    {MEMBER(Gate, weakened, LIST), .type = &GATE_ITEM_TYPE},
    {MEMBER(Gate, fixed, LIST), .type = &GATE_ITEM_TYPE},
    {MEMBER(Gate, prove, STRUCT), .type = &GATE_COUNTS_TYPE},
    {MEMBER(Gate, validate, STRUCT), .type = &GATE_COUNTS_TYPE},
    {MEMBER(Gate, replay, STRUCT), .type = &GATE_COUNTS_TYPE},
    {MEMBER(Gate, fuzz, STRUCT), .type = &GATE_COUNTS_TYPE},
    {MEMBER(Gate, seconds, SECONDS)},
};
const StructType GATE_TYPE = STRUCT_TYPE(Gate, GATE_MEMBERS);

const GateCounts *gate_counts(const Gate *gate, GateStage stage) {
    return (const GateCounts *[]){gate->prove, gate->validate, gate->replay, gate->fuzz}[stage];
}

GateCounts *gate_start(Gate *gate, GateStage stage) {
    GateCounts **counts =
        (GateCounts * *[]){&gate->prove, &gate->validate, &gate->replay, &gate->fuzz}[stage];
    if (!*counts)
        *counts = struct_new(&GATE_COUNTS_TYPE);
    return *counts;
}

void gate_counts_add(GateCounts *total, const GateCounts *counts) {
    total->checked += counts->checked;
    total->differing += counts->differing;
    total->undecided += counts->undecided;
    total->old_faults += counts->old_faults;
    total->regressed += counts->regressed;
    total->weakened += counts->weakened;
    total->fixed += counts->fixed;
    total->declined += counts->declined;
    total->unsupported += counts->unsupported;
    total->unsorted += counts->unsorted;
    total->unreadable += counts->unreadable;
    total->skipped += counts->skipped;
}

GateCounts gate_total(const Gate *gate) {
    GateCounts total = {0};
    for (GateStage stage = 0; stage < GATE_STAGES; stage++)
        if (gate_counts(gate, stage))
            gate_counts_add(&total, gate_counts(gate, stage));
    return total;
}

// The baseline excuses a regression as it does any fault.
static Change counted_change(const Result *result) {
    return result->known ? CHANGE_SAME : result->change;
}

void gate_count(GateCounts *counts, const Result *result) {
    Change change = counted_change(result);
    counts->checked++;
    counts->differing += change_shows_difference(result);
    counts->undecided += change_is_undecided(result);
    counts->old_faults += change == CHANGE_SAME && result_is_fault(result);
    counts->regressed += change == CHANGE_REGRESSED;
    counts->weakened += change == CHANGE_WEAKENED;
    counts->fixed += change == CHANGE_FIXED;
    counts->declined +=
        result->declined && change != CHANGE_FIXED && change_shows_difference(result);
}

void gate_add(Gate *gate, GateStage stage, const Result *result) {
    gate_count(gate_start(gate, stage), result);
    GPtrArray **lists[CHANGE_COUNT] = {[CHANGE_FIXED] = &gate->fixed,
                                       [CHANGE_WEAKENED] = &gate->weakened,
                                       [CHANGE_REGRESSED] = &gate->regressed};
    GPtrArray **list = lists[counted_change(result)];
    if (!list)
        return;
    GateItem *item = list_add(list, struct_new(&GATE_ITEM_TYPE));
    *item = (GateItem){stage, struct_ref(result), .count = 1};
}

bool gate_has_empty_campaign(const Gate *gate) {
    return gate->fuzz && gate->fuzz->checked <= gate->fuzz->unsupported;
}

int gate_exit_status(const Gate *gate) {
    GateCounts total = gate_total(gate);
    if (total.unreadable)
        return EXIT_USAGE;
    if (total.regressed)
        return EXIT_FAULT;
    unsigned weakened = gate->fuzz ? (gate->prove ? gate->prove->weakened : 0) : total.weakened;
    bool is_empty = !total.checked || gate_has_empty_campaign(gate);
    return weakened || total.unsorted || is_empty ? EXIT_UNDECIDED : 0;
}
