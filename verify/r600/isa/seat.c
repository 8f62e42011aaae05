// Where the chip runs a work-item: which shader engine, which of its wavefronts, and which lane.
#include "verify/r600/isa/isa.h"

static const struct {
    const char *name;
    unsigned bits;
} SEATS[] = {
    [SEAT_ENGINE] = {"SE_ID", 2}, [SEAT_WAVEFRONT] = {"HW_WAVE_ID", 8}, [SEAT_LANE] = {"lane", 6}};

Term seat_value(Terms *terms, Seat seat) {
    return t_zext(t_var(terms, SEATS[seat].name, SEATS[seat].bits, HINT_NOISE), DWORD_BITS);
}

Term seat_index(Terms *terms) {
    Term index = t_const(terms, DWORD_BITS, 0);
    for (Seat seat = 0; seat < G_N_ELEMENTS(SEATS); seat++)
        index = t_add(t_mul(index, t_like(index, 1 << SEATS[seat].bits)), seat_value(terms, seat));
    return index;
}
