// What one active work-item does at one control-flow instruction.
#pragma once

#include "verify/r600/spaces.h"

// Memory and the other work-items, as a checker or a simulator supplies them. Addresses are those
// of spaces.h, and each access happens only where `when` holds.
typedef struct Bus Bus;
struct Bus {
    Term (*load)(Bus *bus, Term when, Term address, unsigned bytes);
    void (*store)(Bus *bus, Term when, Term address, Term value);
    // As those two, by offset. The target keeps some of the LDS for itself.
    Term (*load_local)(Bus *bus, Term when, Term offset, unsigned bytes);
    void (*store_local)(Bus *bus, Term when, Term offset, Term value);
    Term (*load_constant)(Bus *bus, unsigned buffer, Term offset, unsigned bytes);
    // Makes a RAT's write to the dword at `address` a plain one, if it sees how: gives the address
    // of the bytes that `mask` covers, and sets `bytes`. Else NULL. May itself be NULL.
    Term (*recognise)(Bus *bus, Term address, Term mask, Term value, unsigned *bytes);
    void (*fault)(Bus *bus, Term when, const char *what);
    void (*barrier)(Bus *bus);
    // No source says what the chip does where `when` holds. May be NULL.
    void (*gap)(Bus *bus, Term when, const char *what);
    // What a compare-and-swap finds where memory holds `held`. It stores nothing if another
    // work-item has made that something else. May be NULL.
    Term (*contend)(Bus *bus, Term when, Term address, Term expected, Term held);
};

// What a work-item holds besides its registers. All but the value are conditions.
enum {
    HELD_KILLED,
    HELD_OLD_VALUE, // that its last atomic returns,
    HELD_IS_SENT,   // in a write that WAIT_ACK waits for,
    HELD_HAS_COME,  // and has waited for
    HELD_COUNT,
};

typedef struct WorkItem {
    Terms *terms;
    const Microcode *code;
    Bus *bus;
    Tolerance tolerance;
    Term *registers; // the channels of each that is declared
    Term *held;      // HELD_COUNT of them
    unsigned at;     // the word being run
    unsigned leftovers;
    bool is_updating; // the access at hand is one of an atomic read-modify-write
    // How far the object's code and constants lie from where the image has them; or NULL for 0.
    Term displacement;
    Term shift; // of global memory, as layout_shift gives it; or NULL for 0
    // If set, a float instruction gives anything where it meets a denormal that is not one of
    // these.
    const GPtrArray *source_floats;
} WorkItem;

void work_item_start(WorkItem *item);
// Gives the condition under which the work-item stays active.
Term work_item_run(WorkItem *item, unsigned address);

// For the files that run instructions.
Term *item_register(const WorkItem *item, unsigned number, unsigned channel);
// What the hardware holds where the program has put nothing. No program may count on it, so a proof
// takes any value, and a counterexample only `likely`.
Term item_leftover(WorkItem *item, const char *reason, Term matters, Term likely);
// Makes an atomic update of what was `x->in[0]`, which becomes the value that it found. Gives the
// value to store, and narrows `when` to where it is stored.
Term item_update(WorkItem *item, Operands *x, Term address, Term *when);
Term run_alu_clause(WorkItem *item, const Control *clause);
