// Instructions for nodes that no single one computes. `repair` offers them, and proves each use.
#include "verify/prove/hexagon/hexagon.h"

// HVX compares floats for equality only as bits, and orders a NaN beyond an infinity. `i` ends the
// names of the instructions on integers of the float's width.
#define SPLAT(i, bits) "(PS_vsplati" i " (i32 " bits "))"
#define MAGNITUDE(i, mask, x) "(V6_vand " x ", " SPLAT(i, mask) ")"
#define UNORDERED(i, mask, infinity)                                                               \
    "(V6_vgt" i " (V6_vmax" i                                                                      \
    " " MAGNITUDE(i, mask, "$0") ", " MAGNITUDE(i, mask, "$1") "), " SPLAT(i, infinity) ")"
#define EQUAL(i, mask)                                                                             \
    "(V6_veq" i "_or (V6_veq" i " $0, $1), " MAGNITUDE(i, mask, "(V6_vor $0, $1)") ", (V6_vd0))"

// clang-format off
#define COMPARISONS(type, equal, greater, unordered)                                               \
    {"SETEQ " type,  equal},                                                                       \
    {"SETOEQ " type, "(V6_pred_and_n " equal ", " unordered ")"},                                  \
    {"SETUEQ " type, "(V6_pred_or " equal ", " unordered ")"},                                     \
    {"SETONE " type, "(V6_pred_not (V6_pred_or " equal ", " unordered "))"},                       \
    {"SETOGT " type, "(V6_pred_and_n " greater ", " unordered ")"},                                \
    {"SETUGT " type, "(V6_pred_or " greater ", " unordered ")"}

const IrTemplate HEXAGON_SEQUENCES[] = {
    COMPARISONS("f16", EQUAL("h", "0x7fff"), "(V6_vgthf $0, $1)", UNORDERED("h", "0x7fff", "0x7c00")),
    COMPARISONS("f32", EQUAL("w", "0x7fffffff"), "(V6_vgtsf $0, $1)", UNORDERED("w", "0x7fffffff", "0x7f800000")),
    {"ISD::AND i1", "(V6_pred_and $0, $1)"},
    {"ISD::OR i1",  "(V6_pred_or $0, $1)"},
    {"ISD::XOR i1", "(V6_pred_xor $0, $1)"},
    {0},
};
// clang-format on
