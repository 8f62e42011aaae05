// What each instruction of one concrete run read and wrote.
#pragma once

#include "verify/term/term.h"

// A register's number, or STEP_MEMORY plus a byte's address. What is read from STEP_ANYWHERE comes
// from the last instruction that wrote that value.
typedef uint64_t StepPlace;
static const StepPlace STEP_MEMORY = (StepPlace)1 << 32, STEP_ANYWHERE = UINT32_MAX;

typedef struct StepValue {
    StepPlace place;
    unsigned bytes; // of memory
    uint32_t word;
    bool has_word; // false for what is wider, or is not known
    bool is_condition;
} StepValue;

typedef struct MachineStep {
    uint32_t pc;
    unsigned cycle; // instructions of one cycle do not see each other's results
    const char *text, *mnemonic;
    bool only_moves;        // it copies or picks bits that something else has computed
    GArray *reads, *writes; // of StepValue
} MachineStep;

typedef struct StepLog {
    Arena *arena;
    GArray *steps; // of MachineStep
    unsigned cycles;
    bool lacks_accesses; // the target logs no loads and stores
} StepLog;

StepLog *step_log_new(Arena *arena);
// NULL once the log is full. The step is valid until the next is added.
MachineStep *step_log_add(StepLog *log, uint32_t pc, const char *text, const char *mnemonic);
bool step_log_is_full(const StepLog *log);
// `value` may be NULL.
StepValue step_value(StepPlace place, Term value);
