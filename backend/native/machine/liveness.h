// Where each virtual register is live. Instruction number i, in the order of the layout, reads at
// position 2i and writes at 2i + 1.
#pragma once

#include "backend/native/machine/machine.h"

typedef struct LiveRange {
    unsigned start, end; // the end is outside it
    unsigned content;    // two ranges with the same content hold the same value where they meet
} LiveRange;

typedef struct LiveInterval {
    LIST(LiveRange) ranges; // in order, and apart
    float traffic;          // how often it is expected to be read or written
    unsigned write_count;
    const Inst *writer; // the last
} LiveInterval;

typedef struct Liveness {
    LiveInterval *intervals; // of each virtual register
    unsigned position_count;
} Liveness;

Liveness find_liveness(const Dag *d, Arena *arena);
// The first range that ends after `position`, or the count if none does.
unsigned interval_seek(const LiveInterval *interval, unsigned position);
// With `by_content`, ranges that hold the same value do not clash.
bool intervals_clash(const LiveInterval *a, const LiveInterval *b, bool by_content);

// On a set of positions, with a bit for each.
void positions_mark(uint64_t *bits, LiveRange range, bool is_set);
bool positions_meet(const uint64_t *bits, const LiveInterval *interval);
