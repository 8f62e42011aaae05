// Terms as circuits. The result of a costly operation starts as free inputs: an Atom.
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

typedef struct Blaster {
    Arena *arena;
    Circuit *circuit;
    const Inputs *inputs;   // the first values of new atoms
    GHashTable *wires;      // a Term to its wires
    GPtrArray *atoms;       // an input's tag is its atom's index plus one
    GHashTable *shapes;     // a set of Atom
    GHashTable *spans;      // a comparison to its Span, or to NULL
    GHashTable *ladders;    // a base to its Ladder
    GHashTable *equalities; // a base to the equality that was made before its ladder
    GHashTable *sketches;   // a base to a Ladder with no word, for deferred conditions
    GHashTable *rebuilt;    // see path.c
    bool defers;
    GHashTable *sameness; // see same.c
} Blaster;

// `inputs` are borrowed.
Blaster *blaster_new(const Inputs *inputs, bool defers);
void blaster_free(Blaster *blaster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blaster, blaster_free)

// False if the deadline came first, or the circuit grew too large.
bool blast(Blaster *blaster, Term root, double deadline);
// The same for conditions (of Term). Appends their wires to `wires`.
bool blast_all(Blaster *blaster, const GPtrArray *conditions, GArray *wires, double deadline);
// The deferred condition that the wire or its negation stands for, or NULL.
Atom *deferred_atom(const Blaster *blaster, Wire wire);
// Gives it its circuit. The conditions inside it stay deferred.
bool blast_deferred(Blaster *blaster, Atom *atom, double deadline);
// Of a term that has been blasted.
Word blasted(const Blaster *blaster, Term term);
Wire blasted_bit(const Blaster *blaster, Term condition);
bool is_blasted(const Blaster *blaster, Term term);

bool atom_reads_inputs(const Atom *atom);
// What the result should be, given the present values of the operands.
Bits atom_meaning(const Atom *atom, const Inputs *inputs);
// About how many gates its definition takes; 0 if it has none.
size_t atom_cost(const Atom *atom);
Word atom_definition(const Atom *atom);
