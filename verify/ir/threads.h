// The IR's atomic operations, and what another thread may do around them.
#pragma once

#include "verify/ir/behaviour.h"

enum { ATOMIC_COUNT_WIDTH = 20, FAILURE_COUNT_WIDTH = 16, ATOMIC_WORD_BYTES = 4 };

typedef enum AtomicKind { ATOMIC_FENCE, ATOMIC_LOAD, ATOMIC_STORE, ATOMIC_UPDATE } AtomicKind;

// One that is at least monotonic, on memory that another thread can reach. The machine code must
// make each, in order.
typedef struct Atomic {
    AtomicKind kind;
    LLVMValueRef instruction;
    Term when;
    Term position; // how many came before it
    unsigned epoch, bytes;
    Term address;
    Term stores, acquires, releases; // a cmpxchg's depend on its outcome
    Term expected;                   // by a cmpxchg
    Term is_spurious;       // of a weak cmpxchg: where it fails though the values are equal
    Term volatile_position; // of a volatile update
    // The run's accesses before the first of these come before it, and those from the second on
    // come after it.
    unsigned first_access, end_access;
    Term rewritten;    // the memory that another thread may leave before it acquires
    GArray *kept;      // of Access: what that thread must leave alone
    const Term *state; // after it
} Atomic;

// Without this input there is no other thread.
#define INPUT_OTHER_THREAD "another thread"
// How many more times a store-conditional fails, if it fails once.
#define INPUT_MORE_FAILURES "more failures"

// What the other thread does at one atomic operation. Each is an input, by that one's position.
typedef enum Interference {
    OTHER_WRITES,   // to the operation's own bytes, before it reads them
    OTHER_REWRITES, // other memory, and then releases it
    OTHER_FAILS,    // the store-conditional
    OTHER_VALUE,    // that it writes
} Interference;

Term other_thread_exists(Terms *terms);
Term other_thread(Interference what, Term position);
void other_thread_set(Inputs *inputs, Interference what, unsigned position, Bits value);
// `memory` after the other thread's write to the operation's own bytes; and after all that it does.
Term other_thread_write(const Atomic *atomic, Term memory);
Term other_thread_interfere(const Atomic *atomic, Term memory);

// Bytes after the operation, as event_read gives them.
Lane atomic_read(const Atomic *atomic, Term address, unsigned bytes);
Term atomic_is_shared(const Atomic *atomic, const Object *object);
// Whether an operation among numbers `first` to `end` of the run's accesses releases, or acquires.
Term releases_between(const Behaviour *behaviour, unsigned first, unsigned end);
Term acquires_between(const Behaviour *behaviour, unsigned first, unsigned end);
LLVMAtomicOrdering access_ordering(const Access *access);
// Whether the IR makes it, and it is not an Atomic's own.
bool access_is_unordered(const Access *access);
