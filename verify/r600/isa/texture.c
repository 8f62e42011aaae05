// Texture instructions. What a texture holds and how it is filtered is left unknown.
#include "verify/r600/isa/isa.h"

// clang-format off
const TextureOp TEXTURE_OPS[] = {
    {.name = "TEX_LD",                  0x03, "txf", .takes_integers = true},
    {.name = "TEX_GET_TEXTURE_RESINFO", 0x04, "txq", .takes_integers = true},
    {.name = "TEX_GET_GRADIENTS_H",     0x07, "ddx"},
    {.name = "TEX_GET_GRADIENTS_V",     0x08, "ddy"},
    {.name = "TEX_SET_GRADIENTS_H",     0x0b, .kind = TEXTURE_SET_GRADIENT, .gradient = 0},
    {.name = "TEX_SET_GRADIENTS_V",     0x0c, .kind = TEXTURE_SET_GRADIENT, .gradient = 1},
    {.name = "TEX_SAMPLE",              0x10, "tex"},
    {.name = "TEX_SAMPLE_L",            0x11, "txl"},
    {.name = "TEX_SAMPLE_LB",           0x12, "txb"},
    {.name = "TEX_SAMPLE_G",            0x14, "txd", .kind = TEXTURE_SAMPLE_GRADIENTS},
    {.name = "TEX_SAMPLE_C",            0x18, "texc"},
    {.name = "TEX_SAMPLE_C_L",          0x19, "txlc"},
    {.name = "TEX_SAMPLE_C_LB",         0x1a, "txbc"},
    {.name = "TEX_SAMPLE_C_G",          0x1c, "txdc", .kind = TEXTURE_SAMPLE_GRADIENTS},
    {0},
};
// clang-format on

const TextureOp *texture_op_find(unsigned code) {
    for (const TextureOp *op = TEXTURE_OPS; op->name; op++)
        if (op->code == code)
            return op;
    return NULL;
}

// +0 and -0 are one place in a texture.
static Term without_signed_zero(Term a) {
    Term zero = t_like(a, 0);
    return t_ite(t_eq(a, t_fneg(zero)), zero, a);
}

Term texture_sample(const Sampling *sampling, unsigned channel) {
    const unsigned settings[] = {channel,
                                 sampling->resource,
                                 sampling->sampler,
                                 sampling->normalised,
                                 sampling->offsets[0],
                                 sampling->offsets[1],
                                 sampling->offsets[2]};
    uint64_t packed = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        packed = packed << 8 | settings[i];
    Terms *terms = t_owner(sampling->coordinates[0]);
    Term operands[MAX_APPLY_ARGUMENTS] = {t_const(terms, 64, packed)};
    unsigned count = 1;
    for (unsigned i = 0; i < CHANNELS; i++) {
        Term coordinate = sampling->coordinates[i];
        operands[count++] =
            sampling->op->takes_integers ? coordinate : without_signed_zero(coordinate);
        for (unsigned k = 0; sampling->op->kind == TEXTURE_SAMPLE_GRADIENTS && k < GRADIENTS; k++)
            operands[count++] = without_signed_zero(sampling->gradients[k][i]);
    }
    return t_apply(terms, sampling->op->name, NULL, DWORD_BITS, operands, count);
}
