// Two listings, with the lines that they share on one row.
#pragma once

#include "support/arena.h"

typedef struct ListingRow {
    const char *left, *right; // NULL where only the other has a line; both, where rows are left out
    bool differs;
} ListingRow;

// At most `max_rows` of ListingRow, and one more if that cuts it short. Of a longer pair it keeps
// the rows that differ, and a few around them.
GArray *listings_align(Arena *arena, const char *left, const char *right, unsigned max_rows);
// The rows as plain text under the two titles, with a mark between the sides of each that differs.
const char *listings_print(Arena *arena, const GArray *rows, const char *left, const char *right);
