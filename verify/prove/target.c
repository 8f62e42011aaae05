#include "verify/prove/target.h"

static const ProveTarget *const TARGETS[] = {&HEXAGON_PROVE_TARGET, &R600_PROVE_TARGET};

const ProveTarget *prove_target_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        if (g_str_equal(TARGETS[i]->name, name) || g_str_equal(TARGETS[i]->name_space, name))
            return TARGETS[i];
    return NULL;
}

const ProveTarget *prove_target_generic(void) {
    static const ProveTarget GENERIC = {.name = ""};
    return &GENERIC;
}
