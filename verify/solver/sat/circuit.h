// Hash-consed logic gates over an incremental SAT solver. A gate becomes clauses only once
// something that is required depends on it. Every gate has a value at all times: that of the last
// model, or at first that of a simulation, which is also where the solver starts to search.
#pragma once

#include "support/arena.h"

// Twice the number of a gate, plus one if it is negated.
typedef uint32_t Wire;
enum { WIRE_FALSE, WIRE_TRUE };

typedef struct Circuit Circuit;

Circuit *circuit_new(void);
void circuit_free(Circuit *circuit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Circuit, circuit_free)
size_t circuit_size(const Circuit *circuit);

static inline Wire wire_not(Wire a) {
    return a ^ 1;
}

// `tag` is the caller's: see circuit_justify.
Wire wire_input(Circuit *circuit, bool value, uint32_t tag);
Wire wire_and(Circuit *circuit, Wire a, Wire b);
Wire wire_or(Circuit *circuit, Wire a, Wire b);
Wire wire_xor(Circuit *circuit, Wire a, Wire b);
Wire wire_select(Circuit *circuit, Wire condition, Wire then, Wire otherwise);
Wire wire_majority(Circuit *circuit, Wire a, Wire b, Wire c);
bool wire_value(const Circuit *circuit, Wire a);
uint32_t wire_tag(const Circuit *circuit, Wire a); // 0 unless it is an input

void circuit_require(Circuit *circuit, Wire a);
void circuit_imply(Circuit *circuit, Wire premise, Wire conclusion);
void circuit_equate(Circuit *circuit, Wire a, Wire b);

typedef enum SatOutcome {
    OUTCOME_UNKNOWN = 0,
    OUTCOME_TRUE = 10,
    OUTCOME_IMPOSSIBLE = 20
} SatOutcome;
// Looks for values under which the goals (of Wire) and all that is required are true.
SatOutcome circuit_solve(Circuit *circuit, const GArray *goals, int conflicts, double deadline);
// Whether this goal is part of why the last search was impossible.
bool circuit_blames(const Circuit *circuit, Wire goal);

// Empties `wires` (of Wire), and calls `reach` with the tag of each input that their values rest
// on. It may append more wires.
void circuit_justify(Circuit *circuit, GArray *wires, void (*reach)(uint32_t tag, void *context),
                     void *context);
