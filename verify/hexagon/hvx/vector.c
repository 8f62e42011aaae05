#include "verify/hexagon/hvx/vector.h"

enum { WORD_BYTES = 4 };

Vector *vector_new(Arena *arena, unsigned count, unsigned cell_width) {
    Vector *vector = (Vector *)ARENA_NEW(arena, char, sizeof(Vector) + count * sizeof(Cell));
    vector->count = count;
    vector->cell_width = cell_width;
    return vector;
}

void vector_set_lane(Vector *vector, unsigned index, Term value) {
    unsigned cells = t_width(value) / vector->cell_width;
    for (unsigned i = 0; i < cells; i++)
        vector->cells[index * cells + i] = (Cell){value, i * vector->cell_width};
}

const Vector *vector_of(Arena *arena, const Term *lanes, unsigned count) {
    unsigned width = t_width(lanes[0]), cell_width = width == 1 ? 1 : 8;
    Vector *vector = vector_new(arena, count * width / cell_width, cell_width);
    for (unsigned i = 0; i < count; i++)
        vector_set_lane(vector, i, lanes[i]);
    return vector;
}

Term vector_lane(const Vector *vector, unsigned index, unsigned width) {
    unsigned step = vector->cell_width, count = width / step;
    g_assert((index + 1) * count <= vector->count);
    const Cell *cells = &vector->cells[(size_t)index * count];
    Term lane = NULL;
    for (unsigned first = 0, end = 1; first < count; first = end++) {
        while (end < count && cells[end].whole == cells[first].whole &&
               cells[end].low == cells[end - 1].low + step)
            end++;
        Term piece = t_slice(cells[first].whole, cells[first].low, (end - first) * step);
        lane = lane ? t_concat(piece, lane) : piece;
    }
    return lane;
}

const Vector *vector_pair(Arena *arena, const Vector *high, const Vector *low) {
    Vector *pair = vector_new(arena, 2 * low->count, low->cell_width);
    memcpy(pair->cells, low->cells, low->count * sizeof(Cell));
    memcpy(pair->cells + low->count, high->cells, low->count * sizeof(Cell));
    return pair;
}

const Vector *vector_half(Arena *arena, const Vector *pair, bool high) {
    Vector *half = vector_new(arena, pair->count / 2, pair->cell_width);
    memcpy(half->cells, pair->cells + (high ? half->count : 0), half->count * sizeof(Cell));
    return half;
}

unsigned cells_alike(const Term *conditions, unsigned first, unsigned most) {
    unsigned same = 1, count = most;
    while (same < most - first % most && conditions[first + same] == conditions[first])
        same++;
    while (count > same || first % count)
        count /= 2;
    return count;
}

const Vector *vector_blend(Arena *arena, const Term *conditions, const Vector *then,
                           const Vector *otherwise) {
    Vector *blend = vector_new(arena, then->count, then->cell_width);
    for (unsigned at = 0, count = 0; at < blend->count; at += count) {
        count = cells_alike(conditions, at, blend->cell_width == 1 ? 1 : WORD_BYTES);
        unsigned index = at / count, width = count * blend->cell_width;
        if (t_is_const(conditions[at]))
            memcpy(blend->cells + at, (t_is_true(conditions[at]) ? then : otherwise)->cells + at,
                   count * sizeof(Cell));
        else
            vector_set_lane(blend, index,
                            t_ite(conditions[at], vector_lane(then, index, width),
                                  vector_lane(otherwise, index, width)));
    }
    return blend;
}

const Vector *vector_ite(Arena *arena, Term condition, const Vector *then,
                         const Vector *otherwise) {
    if (t_is_const(condition))
        return t_is_true(condition) ? then : otherwise;
    Term conditions[2 * MAX_VECTOR_BYTES];
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++)
        conditions[i] = condition;
    return vector_blend(arena, conditions, then, otherwise);
}
