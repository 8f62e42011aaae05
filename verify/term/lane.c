#include "verify/term/lane.h"

Lane lane_poisoned(Term bits, Term poison) {
    return (Lane){bits, poison, t_like(bits, 0)};
}

Lane lane_of(Term bits) {
    return lane_poisoned(bits, t_bool(t_owner(bits), false));
}

Lane lane_ite(Term condition, Lane then, Lane otherwise) {
    return (Lane){t_ite(condition, then.bits, otherwise.bits),
                  t_ite(condition, then.poison, otherwise.poison),
                  t_ite(condition, then.origin, otherwise.origin)};
}

Lane lanes_slice(const Lane *lanes, unsigned low, unsigned width) {
    unsigned unit = t_width(lanes->bits), taken = MIN(width, unit - low % unit);
    Lane lane = lanes[low / unit];
    Term bits = t_slice(lane.bits, low % unit, taken);
    if (taken == width)
        return lane_poisoned(bits, lane.poison);
    Lane rest = lanes_slice(lanes, low + taken, width - taken);
    return lane_poisoned(t_concat(rest.bits, bits), t_or(rest.poison, lane.poison));
}
