// Where the chip runs a work-item: which shader engine, which of its wavefronts, and which lane.
#include "verify/r600/isa/isa.h"

static const struct {
    const char *name;
    unsigned bits;
} HARDWARE_IDS[] = {
    [ID_ENGINE] = {"SE_ID", 2}, [ID_WAVEFRONT] = {"HW_WAVE_ID", 8}, [ID_LANE] = {"lane", 6}};

Term hardware_id_value(Terms *terms, HardwareId id) {
    return t_zext(t_var(terms, HARDWARE_IDS[id].name, HARDWARE_IDS[id].bits, HINT_NOISE),
                  DWORD_BITS);
}

Term hardware_id_index(Terms *terms) {
    Term index = t_const(terms, DWORD_BITS, 0);
    for (HardwareId id = 0; id < G_N_ELEMENTS(HARDWARE_IDS); id++)
        index = t_add(t_mul(index, t_like(index, 1 << HARDWARE_IDS[id].bits)),
                      hardware_id_value(terms, id));
    return index;
}
