// Machine instructions that the IR names, in an intrinsic or in inline assembly, run as a part of
// the IR. The model computes the bits; poison and origins follow what each result is made from.
#pragma once

#include "verify/hexagon/packet.h"
#include "verify/ir/run.h"

// Sources are the inputs, and after them the values loaded.
enum { MAX_FRAGMENT_SOURCES = 64 };

typedef struct Fragment Fragment;
struct Fragment {
    // Must make the same accesses, in the same order, on any inputs.
    void (*execute)(const Fragment *fragment, const Term *inputs, Term *outputs, HexBus *bus);
    unsigned input_count, output_count;
    struct FragmentInput {
        unsigned width;
        LLVMValueRef value; // that it is, or is a part of
    } inputs[MAX_FRAGMENT_SOURCES];

    // From fragment_analyse.
    struct Dependence *outputs;
    GArray *accesses; // of FragmentAccess
};

// Masks of sources.
typedef struct Dependence {
    uint64_t sources;
    uint64_t bases; // those to which the value only adds something
} Dependence;

typedef struct FragmentAccess {
    Dependence address, value;
    bool writes;
} FragmentAccess;

// False if an output or an access rests on what the bus calls unknown, or there are too many loads.
bool fragment_analyse(Fragment *fragment, Arena *arena);
void fragment_run(const Fragment *fragment, Run *run, const Node *node, const Lane *inputs,
                  Lane *outputs);
