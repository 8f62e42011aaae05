// HVX: products, sums of products, and sums of differences.
#include "verify/hexagon/rows/rows.h"

// clang-format off
static const Family families[] = {
    // The type of the first factor, of the second and of the result, and the end of the name.
    {"by_vector", {{"b", "b", "h", "bv"}, {"ub", "ub", "uh", "ubv"}, {"ub", "b", "h", "busv"},
                   {"h", "h", "w", "hv"}, {"uh", "uh", "uw", "uhv"}, {"h", "uh", "w", "hus"}}},
    {"by_scalar", {{"ub", "ub", "uh", "ub"}, {"ub", "b", "h", "bus"}, {"h", "h", "w", "h"},
                   {"uh", "uh", "uw", "uh"}}},
    {"low",       {{"h", "b"}, {"w", "b"}, {"w", "ub"}, {"w", "h"}}},
    {"pairs",     {{"ub", "b", "h", "bus"}, {"ub", "ub", "h", "buu"}, {"h", "b", "w", "hb"},
                   {"uh", "b", "w", "uhb"}}},
    {"four",      {{"ub", "ub", "uw", "ub"}, {"ub", "b", "w", "bus"}}},
    {"four_v",    {{"ub", "ub", "uw", "ubv"}, {"b", "b", "w", "bv"}, {"ub", "b", "w", "busv"}}},
    // The type of the first factor, its lanes in a vector, the result's type, the end of the name.
    {"two",       {{"ub", "N", "h", "bus"}, {"h", "N / 2", "w", "hb"}}},
    {"three",     {{"b", "N", "h", "b"}, {"ub", "N", "h", "bus"}, {"h", "N / 2", "w", "hb"}}},
    {"byte",      {{"b", "b", "bus"}, {"ub", "ub", "buu"}}},
    {"half",      {{"h", "h", ""}, {"uh", "uh", "su"}}},
    // For a sum that saturates: the destination, what it adds, the name's end, the operator.
    {"Vsat",      {{"Vd", "", "", "="}, {"Vx", "Vx.w[i] +", "_acc", "+="}}},
    {"rnd",       {{"", "0", ""}, {":rnd", "1", "_rnd"}}},
    {"piece",     {{"vmpa", "+"}, {"vmps", "-"}}},
    {"window",    {{"v", "column"}, {"h", "row"}}},
    {"V6",        {{"Vdd", "Vdd", "", "="}, {"Vxx", "Vxx", "_vxx", "+="}}},
    {0},
};

static const Row rows[] = {
    {"vmpy{by_vector.3}{Vdd.2}| {Vdd}.{by_vector.2} {Vdd.3} vmpy(Vu.{by_vector},Vv.{by_vector.1})",
        "{Vdd}.zip.{by_vector.2}[i] {Vdd.3} Vu.{by_vector.0}[i] * Vv.{by_vector}[i]"},
    {"vmpy{by_scalar.3}{Vdd.2}| {Vdd}.{by_scalar.2} {Vdd.3} vmpy(Vu.{by_scalar},Rt.{by_scalar.1})",
        "{Vdd}.zip.{by_scalar.2}[i] {Vdd.3} Vu.{by_scalar.0}[i] * Rt.{by_scalar}[i]"},
    {"vmpyhsat_acc| Vxx.w += vmpy(Vu.h,Rt.h):sat",
        "Vxx.zip.w[i] = sat(Vxx.zip.w[i] + Vu.h[i] * Rt.h[i], 32)"},
    {"vmpyhss| Vd.h = vmpy(Vu.h,Rt.h):<<1:sat",       "Vd.h[i] = sat(Vu.h[i] * Rt.h[i] >> 15, 16)"},
    {"vmpyhsrs| Vd.h = vmpy(Vu.h,Rt.h):<<1:rnd:sat",  "Vd.h[i] = sat(Vu.h[i] * Rt.h[i] + 0x4000 >> 15, 16)"},
    {"vmpyhvsrs| Vd.h = vmpy(Vu.h,Vv.h):<<1:rnd:sat", "Vd.h[i] = sat(Vu.h[i] * Vv.h[i] + 0x4000 >> 15, 16)"},
    {"vmpyuhvs| Vd.uh = vmpy(Vu.uh,Vv.uh):>>16",      "Vd.h[i] = Vu.uh[i] * Vv.uh[i] >> 16"},
    {"vmpyuhe{Vd.2}| {Vd}.uw {Vd.3} vmpye(Vu.uh,Rt.uh)", "{Vd}.w[i] {Vd.3} Vu.uh[2 * i] * Rt.uh"},

    {"vmpyih{Vd.2}| {Vd}.h {Vd.3} vmpyi(Vu.h,Vv.h)",  "{Vd}.h[i] {Vd.3} Vu.h[i] * Vv.h[i]"},
    {"vmpyi{low}{low.1}{Vd.2}| {Vd}.{low} {Vd.3} vmpyi(Vu.{low},Rt.{low.1})",
        "{Vd}.{low.0}[i] {Vd.3} Vu.{low.0}[i] * Rt.{low}[i]"},
    {"vmpyiewuh{Vd.2}| {Vd}.w {Vd.3} vmpyie(Vu.w,Vv.uh)", "{Vd}.w[i] {Vd.3} Vu.w[i] * Vv.uh[2 * i]"},
    {"vmpyiewh_acc| Vx.w += vmpyie(Vu.w,Vv.h)",       "Vx.w[i] += Vu.w[i] * Vv.h[2 * i]"},
    {"vmpyiowh| Vd.w = vmpyio(Vu.w,Vv.h)",            "Vd.w[i] = Vu.w[i] * Vv.h[2 * i + 1]"},
    {"vmpyieoh| Vd.w = vmpyieo(Vu.h,Vv.h)",           "Vd.w[i] = Vu.h[2 * i] * Vv.h[2 * i + 1] << 16"},

    // The two halves of a product of words.
    {"vmpyewuh| Vd.w = vmpye(Vu.w,Vv.uh)",            "Vd.w[i] = Vu.w[i] * Vv.uh[2 * i] >> 16"},
    {"vmpyowh{rnd.2}| Vd.w = vmpyo(Vu.w,Vv.h):<<1{rnd}:sat",
        "Vd.w[i] = sat((Vu.w[i] * Vv.h[2 * i + 1] >> 14) + {rnd} >> 1, 32)"},
    {"vmpyowh{rnd.2}_sacc| Vx.w += vmpyo(Vu.w,Vv.h):<<1{rnd}:sat:shift",
        "Vx.w[i] = sat((Vx.w[i] + Vu.w[i] * Vv.h[2 * i + 1] >> 14) + {rnd} >> 1, 32)"},
    {"vmpyewuh_64| Vdd = vmpye(Vu.w,Vv.uh)",
        "let product = Vu.w[i / 2] * Vv.uh[i & -2]; Vdd.zip.w[i] = i % 2 == 0 ? product << 16 : product >> 16"},
    {"vmpyowh_64_acc| Vxx += vmpyo(Vu.w,Vv.h)",
        "let total = Vu.w[i / 2] * Vv.h[i | 1] + hi(Vxx).w[i / 2];"
        "Vxx.zip.w[i] = i % 2 == 0 ? total << 16 | lo(Vxx).uh[i + 1] : total >> 16"},

    {"vmpa{pairs.3}{Vdd.2}| {Vdd}.{pairs.2} {Vdd.3} vmpa(Vuu.{pairs},Rt.{pairs.1})",
        "{Vdd}.zip.{pairs.2}[i] {Vdd.3} sum(2, Vuu.zip.{pairs.0}[2 * i + j] * Rt.{pairs}[2 * i + j])"},
    {"vmpa{byte.2}v| Vdd.h = vmpa(Vuu.ub,Vvv.{byte})",
        "Vdd.zip.h[i] = sum(2, Vuu.zip.ub[2 * i + j] * Vvv.zip.{byte}[2 * i + j])"},
    // A step of a piecewise polynomial. The top two bits of Vu pick the coefficient.
    {"vmpahhsat| Vx.h = vmpa(Vx.h,Vu.h,Rtt.h):sat",
        "Vx.h[i] = sat((Vx.h[i] * Vu.h[i] << 1) + (Rtt.h[Vu.uh[i] >> 14] << 15) >> 16, 16)"},
    {"{piece}uhuhsat| Vx.h = {piece}(Vx.h,Vu.uh,Rtt.uh):sat",
        "Vx.h[i] = sat(Vx.h[i] * Vu.uh[i] {piece} (Rtt.uh[Vu.uh[i] >> 14] << 15) >> 16, 16)"},

    {"vdmpy{two.3}{Vd.2}| {Vd}.{two.2} {Vd.3} vdmpy(Vu.{two},Rt.b)",
        "{Vd}.{two.2}[i] {Vd.3} sum(2, Vu.{two.0}[2 * i + j] * Rt.b[2 * i + j])"},
    {"vdmpy{two.3}_dv{Vdd.2}| {Vdd}.{two.2} {Vdd.3} vdmpy(Vuu.{two},Rt.b)",
        "{Vdd}.zip.{two.2}[i] {Vdd.3} sum(2, Vuu.{two.0}[tap(i, j, {two})] * Rt.b[(i & -2) + j])"},
    {"vtmpy{three.3}{Vdd.2}| {Vdd}.{three.2} {Vdd.3} vtmpy(Vuu.{three},Rt.b)",
        "{Vdd}.zip.{three.2}[i] {Vdd.3}"
        " sum(2, Vuu.{three.0}[tap(i, j, {three})] * Rt.b[(i & -2) + j]) + Vuu.{three.0}[tap(i, 2, {three})]"},
    {"vdmpyhvsat{Vsat.2}| {Vsat}.w {Vsat.3} vdmpy(Vu.h,Vv.h):sat",
        "{Vsat.0}.w[i] = sat({Vsat} sum(2, Vu.h[2 * i + j] * Vv.h[2 * i + j]), 32)"},
    {"vdmpyh{half.2}sat{Vsat.2}| {Vsat}.w {Vsat.3} vdmpy(Vu.h,Rt.{half}):sat",
        "{Vsat.0}.w[i] = sat({Vsat} sum(2, Vu.h[2 * i + j] * Rt.{half}[j]), 32)"},
    {"vdmpyhisat{Vsat.2}| {Vsat}.w {Vsat.3} vdmpy(Vuu.h,Rt.h):sat",
        "{Vsat.0}.w[i] = sat({Vsat} sum(2, Vuu.h[tap(2 * i + 1, j, N / 2)] * Rt.h[j]), 32)"},
    {"vdmpyhsuisat{Vsat.2}| {Vsat}.w {Vsat.3} vdmpy(Vuu.h,Rt.uh,#1):sat",
        "{Vsat.0}.w[i] = sat({Vsat} sum(2, Vuu.h[tap(2 * i + 1, j, N / 2)] * Rt.uh[j]), 32)"},
    {"vdsaduh{Vdd.2}| {Vdd}.uw {Vdd.3} vdsad(Vuu.uh,Rt.uh)",
        "{Vdd}.zip.w[i] {Vdd.3} sum(2, distance(Vuu.uh[tap(i, j, N / 2)], Rt.uh[j]))"},

    {"vrmpy{four.3}{Vd.2}| {Vd}.{four.2} {Vd.3} vrmpy(Vu.ub,Rt.{four.1})",
        "{Vd}.w[i] {Vd.3} sum(4, Vu.ub[4 * i + j] * Rt.{four}[j])"},
    {"vrmpy{four_v.3}{Vd.2}| {Vd}.{four_v.2} {Vd.3} vrmpy(Vu.{four_v},Vv.{four_v.1})",
        "{Vd}.w[i] {Vd.3} sum(4, Vu.{four_v.0}[4 * i + j] * Vv.{four_v}[4 * i + j])"},
    // A window of four bytes, which starts at byte u of the low word, or two further on.
    {"vrmpy{four.3}i{Vdd.2}| {Vdd}.{four.2} {Vdd.3} vrmpy(Vuu.ub,Rt.{four.1},#u1)",
        "{Vdd}.zip.w[i] {Vdd.3} sum(4, window(Vuu, i, u.bit + i % 2 * 2 + j) * Rt.{four}[j])"},
    {"vrsadubi{Vdd.2}| {Vdd}.uw {Vdd.3} vrsad(Vuu.ub,Rt.ub,#u1)",
        "{Vdd}.zip.w[i] {Vdd.3} sum(4, distance(window(Vuu, i, u.bit + i % 2 * 2 + j), Rt.ub[j]))"},
    // Two filters of three taps, over a tile of 2 by 2 bytes from each half.
    {"v6mpy{window}ubs10{V6.2}| {V6}.w {V6.3} v6mpy(Vuu.ub,Vvv.b,#u2):{window}",
        "let first = i % 2 - 1 + u.bit;"
        "{V6}.zip.w[i] {V6.3} sum(6, first + j / 3 < 0 | first + j / 3 > 1 ? 0"
        " : {window}(Vuu, i / 2, first + j / 3, j % 3, u.bit[1]) * coefficient(Vvv.zip.w[(i & -2) + j / 3], j % 3))"},
    {0},
};

const RowGroup hvx_multiply_rows = {families, rows};
