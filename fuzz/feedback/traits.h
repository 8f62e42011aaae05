// What a function is made of, in terms that recur from one program to the next.
#pragma once

#include <glib.h>
#include <llvm-c/Types.h>
#include <stdint.h>

// From the broadest to the narrowest.
typedef enum TraitKind {
    TRAIT_OPERATION, // and its types; or the type of an argument
    // With its predicate, which operands are constant, and how it accesses memory; or the type of
    // an argument that comes so late that it is on the stack.
    TRAIT_DETAIL,
    TRAIT_PAIR, // with the operation that gives it an operand
} TraitKind;

typedef struct Trait {
    uint32_t hash; // the same in every run
    TraitKind kind;
    LLVMValueRef value;
} Trait;

// An array of Trait, each once.
GArray *traits_of(LLVMValueRef function);

static inline uint32_t hash_mix(uint32_t hash, uint32_t value) {
    hash = (hash ^ value) * 0x9e3779b1;
    return hash ^ hash >> 15;
}
