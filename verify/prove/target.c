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

// LLVM's other targets are little-endian.
ByteOrder prove_byte_order(const char *name_space) {
    static const char *const BIG[] = {"Lanai", "M68k", "SystemZ", NULL};
    static const char *const EITHER[] = {"AArch64", "ARM", "BPF", "Mips", "PPC", "SP", NULL};
    if (g_strv_contains(BIG, name_space))
        return BYTES_BIG_ENDIAN;
    return g_strv_contains(EITHER, name_space) ? BYTES_EITHER : BYTES_LITTLE_ENDIAN;
}
