// Terms as circuits.
#pragma once

#include "verify/solver/sat/atom.h"

typedef struct Blaster {
    Arena *arena;
    Circuit *circuit;
    const Inputs *inputs;   // the first values of new atoms
    GHashTable *wires;      // a Term to its wires
    GPtrArray *atoms;       // an input's tag is its atom's index plus one
    GHashTable *shapes;     // a set of Atom
    GHashTable *ranges;     // a comparison to its TermRange, or to NULL
    GHashTable *orders;     // a base to its OrderEncoding
    GHashTable *equalities; // a base to the equality that was made before its order encoding
    GHashTable *sketches;   // a base to an OrderEncoding with no word, for deferred conditions
    GHashTable *rebuilt;    // see path.c
    bool defers;
    GHashTable *sameness; // see same.c
} Blaster;

// `inputs` are borrowed. If it defers, each condition but for NOT, AND, XOR and selects is an atom.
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
