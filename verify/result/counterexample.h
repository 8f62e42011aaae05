// The inputs on which code goes wrong, and what then happens. Numbers are text in hexadecimal, and
// an address may be "@name+4". Stored ones are read back, so any member may be missing.
#pragma once

#include "support/json_struct.h"

typedef struct MemoryInput {
    const char *address, *bytes;
    unsigned after_calls;
} MemoryInput;

typedef struct CallInput {
    const char *callee, *result;
} CallInput;

// What an overflow does to the stack guard, after the packet at an offset in the function.
typedef struct GuardChange {
    unsigned after_offset;
    const char *flipped_bits;
} GuardChange;

// What another thread does around one atomic operation.
typedef struct ThreadAction {
    unsigned atomic; // counts from 1
    const char *address;
    unsigned fails; // how often its store-conditional does
    const char *writes;
    bool rewrites_memory;
} ThreadAction;

typedef struct RuleAccess {
    const char *address, *reads, *writes;
} RuleAccess;

typedef struct Counterexample {
    // Of a function:
    TextTable *arguments;
    TextTable *launch;    // a kernel's sizes and indices
    TextTable *registers; // with the bits that the ABI leaves open
    GPtrArray *memory;    // of MemoryInput
    bool volatile_memory_changes;
    GPtrArray *calls; // of CallInput
    const char *stack_pointer;
    TextTable *addresses, *extra_bytes; // of the regions that have moved, or grown
    GuardChange *stack_guard;
    GPtrArray *other_thread; // of ThreadAction
    TextTable *values;       // the last of each named instruction, if they were asked for
    // Of a rule:
    TextTable *operands;
    GPtrArray *source, *code; // of RuleAccess
    // Where the two sides differ, and how:
    const char *address, *expected, *actual;
} Counterexample;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Counterexample, struct_unref)

extern const StructType COUNTEREXAMPLE_TYPE, MEMORY_INPUT_TYPE, CALL_INPUT_TYPE, GUARD_CHANGE_TYPE,
    THREAD_ACTION_TYPE, RULE_ACCESS_TYPE;
