// Solves for a sum that fits the samples, by Gaussian elimination modulo a power of two.
#include "verify/validate/loops/guess/guess.h"

static Bits inverse(Bits odd) {
    Bits x = odd;
    while (x * odd != 1)
        x *= 2 - x * odd;
    return x;
}

typedef struct Matrix {
    Bits **rows; // the last entry of each is the wanted value
    unsigned height, width;
    Bits mask;
} Matrix;

// Brings the entry with the fewest factors of two to row `rank`, and clears its column below.
// Gives that column, or -1 if nothing is left.
static int eliminate(Matrix *matrix, unsigned rank) {
    unsigned least = MAX_WIDTH, row = 0, column = 0;
    for (unsigned k = 0; k < matrix->width && least; k++) {
        for (unsigned i = rank; i < matrix->height && least; i++) {
            if (bits_trailing_zeros(matrix->rows[i][k]) < least) {
                least = bits_trailing_zeros(matrix->rows[i][k]);
                row = i;
                column = k;
            }
        }
    }
    if (least == MAX_WIDTH)
        return -1;
    Bits *pivot = matrix->rows[row], unit = inverse(pivot[column] >> least);
    matrix->rows[row] = matrix->rows[rank];
    matrix->rows[rank] = pivot;
    for (unsigned k = 0; k <= matrix->width; k++)
        pivot[k] = pivot[k] * unit & matrix->mask;
    for (unsigned i = rank + 1; i < matrix->height; i++) {
        Bits factor = matrix->rows[i][column] >> least;
        for (unsigned k = 0; factor && k <= matrix->width; k++)
            matrix->rows[i][k] = (matrix->rows[i][k] - factor * pivot[k]) & matrix->mask;
    }
    return (int)column;
}

Term fit_sum(const Samples *samples, const GPtrArray *terms, const Bits *wanted) {
    enum { SPARE_ROWS = 8 };
    g_autoptr(Arena) arena = arena_new();
    unsigned width = t_width(term_at(terms, 0)), rank = 0;
    Matrix matrix = {ARENA_NEW(arena, Bits *, samples_rows(samples)), 0, terms->len,
                     bits_mask(width)};
    for (unsigned row = 0; row < samples_rows(samples); row++) {
        if (row % samples->rounds == 0)
            continue;
        Bits *entries = matrix.rows[matrix.height++] = ARENA_NEW(arena, Bits, terms->len + 1);
        for (guint k = 0; k <= terms->len; k++) {
            const Bits *column =
                k < terms->len ? samples_column(samples, term_at(terms, k)) : wanted;
            entries[k] = (column[row] - column[row - 1]) & matrix.mask;
        }
    }
    int *columns = ARENA_NEW(arena, int, matrix.height + 1);
    while (rank < matrix.height && (columns[rank] = eliminate(&matrix, rank)) >= 0)
        rank++;
    bool fits = rank + SPARE_ROWS <= matrix.height;
    for (unsigned i = rank; i < matrix.height; i++)
        fits &= !matrix.rows[i][matrix.width];
    Bits *factors = ARENA_NEW(arena, Bits, terms->len);
    Term sum = t_like(term_at(terms, 0), 0);
    while (fits && rank--) {
        const Bits *row = matrix.rows[rank];
        Bits rest = row[matrix.width];
        for (unsigned k = 0; k < matrix.width; k++)
            rest -= row[k] * factors[k];
        unsigned twos = bits_trailing_zeros(row[columns[rank]]);
        fits = !(rest & bits_mask(twos));
        // Of the factors that fit, the one nearest to zero.
        factors[columns[rank]] = (Bits)(bits_signed(rest & matrix.mask, width) >> twos);
        sum = t_add(sum, t_mul(term_at(terms, columns[rank]), t_like(sum, factors[columns[rank]])));
    }
    return fits ? sum : NULL;
}
