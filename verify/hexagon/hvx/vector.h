// The value of an HVX vector, pair or predicate. It does not fix the width of its lanes: it notes
// which part of which term each byte is, so lanes that are only moved come out as they went in.
#pragma once

#include "verify/term/term.h"

enum { MAX_VECTOR_BYTES = 128 };

// A byte of a vector, or a bit of a predicate.
typedef struct Cell {
    Term whole;
    unsigned low;
} Cell;

typedef struct Vector {
    unsigned count, cell_width;
    // What a gather has found, as a predicate: a store of the vector skips the rest. Else NULL.
    const struct Vector *enabled;
    Cell cells[];
} Vector;

// Its cells are left for the caller to set.
Vector *vector_new(Arena *arena, unsigned count, unsigned cell_width);
// From lanes of one width, the lowest first: whole bytes, or single bits for a predicate.
const Vector *vector_of(Arena *arena, const Term *lanes, unsigned count);
// The lane of `width` bits at `index`. A predicate has a lane of one bit for each byte of a vector.
Term vector_lane(const Vector *vector, unsigned index, unsigned width);
void vector_set_lane(Vector *vector, unsigned index, Term value);

const Vector *vector_pair(Arena *arena, const Vector *high, const Vector *low);
const Vector *vector_half(Arena *arena, const Vector *pair, bool high);
// Takes a condition for each cell. Neighbours that share theirs are selected as one lane.
const Vector *vector_blend(Arena *arena, const Term *conditions, const Vector *then,
                           const Vector *otherwise);
const Vector *vector_ite(Arena *arena, Term condition, const Vector *then, const Vector *otherwise);
// How many cells from `first` on, of `most` at most, have one condition and make an aligned lane.
unsigned cells_alike(const Term *conditions, unsigned first, unsigned most);
