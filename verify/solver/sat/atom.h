// The result of a costly operation starts as free inputs of the circuit: an Atom.
#pragma once

#include "verify/solver/sat/word.h"
#include "verify/term/node.h"

// Variables, reads and applications are atoms for good. The others may be defined later.
typedef struct Atom {
    TermNode shape; // the operation; its `args` are those of the term that it came from
    unsigned count;
    Word *args, result;
    bool is_bounded, is_defined, is_relevant;
    Term deferred;          // the condition that it stands for, if any: see paths.h
    unsigned parts, lemmas; // how large that is, and how many have been needed about it
} Atom;

bool atom_reads_inputs(const Atom *atom);
// What the result should be, given the present values of the operands.
Bits atom_meaning(const Atom *atom, const Inputs *inputs);
// About how many gates its definition takes; 0 if it has none.
size_t atom_cost(const Atom *atom);
Word atom_definition(const Atom *atom);
