// HVX: moves, permutations and table lookups.
#include "verify/hexagon/rows/rows.h"

// clang-format off
static const Family families[] = {
    // The type, that of twice its width, and its lanes in a vector.
    {"small",   {{"b", "b", "h", "N"}, {"h", "h", "w", "N / 2"}}},
    {"extend",  {{"b", "b", "h"}, {"ub", "ub", "uh"}, {"h", "h", "w"}, {"uh", "uh", "uw"}}},
    {"odd",     {{"e", "0"}, {"o", "1"}}},
    {"pack",    {{"b", "h", "sat", "8"}, {"ub", "h", "usat", "8"}, {"h", "w", "sat", "16"},
                 {"uh", "w", "usat", "16"}}},
    {"amount",  {{"Rt", "Rt", ""}, {"#u3", "u", "i"}}},
    {"move",    {{"", "", ""}, {".tmp", "", "_tmp"}}},
    {"when",    {{"", "", "c"}, {"!", "!", "nc"}}},
    {"network", {{"shuff"}, {"deal"}}},
    {"delta",   {{"delta"}, {"rdelta"}}},
    {"Vor",     {{"Vd", "Vd", "", "="}, {"Vx", "Vx", "_oracc", "|="}}},
    {"Wor",     {{"Vdd", "Vdd", "", "="}, {"Vxx", "Vxx", "_oracc", "|="}}},
    {0},
};

static const Row rows[] = {
    {"vassign{move.2}| Vd{move} = Vu",                "Vd = Vu"},
    {"vcombine{move.2}| Vdd{move} = vcombine(Vu,Vv)", "Vdd = pair(Vu,Vv)"},
    {"v{when.2}mov| if ({when}Ps) Vd = Vu",           "if ({when}Ps.bit) Vd = Vu"},
    {"v{when.2}combine| if ({when}Ps) Vdd = vcombine(Vu,Vv)", "if ({when}Ps.bit) Vdd = pair(Vu,Vv)"},
    {"lvsplatw| Vd = vsplat(Rt)",                     "Vd.w[i] = Rt"},
    {"lvsplat{small}| Vd.{small} = vsplat(Rt)",       "Vd.{small}[i] = Rt"},
    {"extractw| Rd = vextract(Vu,Rs)",                "Rd = Vu.w[Rs >> 2]"},
    {"vinsertwr| Vx.w = vinsert(Rt)",                 "Vx.w[i] = i == 0 ? Rt : Vx.w[i]"},

    // Names that LLVM has for other instructions.
    {"lo| Vd = lo(Vss)",                              "Vd = lo(Vss)"},
    {"hi| Vd = hi(Vss)",                              "Vd = hi(Vss)"},
    {"vassignp| Vdd = Vuu",                           "Vdd = Vuu"},
    {"vd0| Vd = #0",                                  "Vd.w[i] = 0"},
    {"vdd0| Vdd = #0",                                "Vdd.w[i] = 0"},

    {"vror| Vd = vror(Vu,Rt)",                        "Vd = rotate(Vu, Rt)"},
    {"valignb{amount.2}| Vd = valign(Vu,Vv,{amount})",   "Vd = align(pair(Vu,Vv), {amount})"},
    {"vlalignb{amount.2}| Vd = vlalign(Vu,Vv,{amount})", "Vd = hi(rotate(pair(Vu,Vv), -({amount} & N - 1)))"},
    {"valign4| Vd = valign4(Vu,Vv,Rt)",
        "Vd.w[i] = (Vu.w[i] << 32 | Vv.uw[i]).d << (Rt.u2 << 3) >> 32"},
    {"v{delta}| Vd = v{delta}(Vu,Vv)",                "Vd = {delta}(Vu, Vv)"},
    {"v{network}vdd| Vdd = v{network}(Vu,Vv,Rt)",     "Vdd = {network}(pair(Vu,Vv), Rt)"},
    {"v{network}| v{network}(Vy,Vx,Rt)",
        "let both = {network}(pair(Vy,Vx), Rt); Vy = hi(both); Vx = lo(both)"},

    {"vshuff{small}| Vd.{small} = vshuff(Vu.{small})",
        "Vd.{small}[i] = Vu.{small}[i / 2 + i % 2 * {small.3} / 2]"},
    {"vdeal{small}| Vd.{small} = vdeal(Vu.{small})",
        "Vd.{small}[i] = Vu.{small}[2 * i + 2 * i / ({small.3})]"},
    {"vdealb4w| Vd.b = vdeale(Vu.b,Vv.b)",
        "Vd.b[i] = pair(Vu,Vv).b[4 * i % N + 4 * i / N % 2 * 2 + 2 * i / N * N]"},
    {"vshuff{odd}b| Vd.b = vshuff{odd}(Vu.b,Vv.b)",   "Vd.b[i] = pair(Vu,Vv).zip.b[2 * i - i % 2 + 2 * {odd}]"},
    {"vshuf{odd}h| Vd.h = vshuff{odd}(Vu.h,Vv.h)",    "Vd.h[i] = pair(Vu,Vv).zip.h[2 * i - i % 2 + 2 * {odd}]"},
    {"vshufoe{small}| Vdd.{small} = vshuffoe(Vu.{small},Vv.{small})",
        "Vdd.zip.{small}[i] = pair(Vu,Vv).zip.{small}[(i & -4) + i % 2 * 2 + i / 2 % 2]"},

    {"vpack{odd}{small}| Vd.{small} = vpack{odd}(Vu.{small.2},Vv.{small.2})",
        "Vd.{small}[i] = pair(Vu,Vv).{small}[2 * i + {odd}]"},
    {"vpack{pack.1}{pack}_sat| Vd.{pack} = vpack(Vu.{pack.1},Vv.{pack.1}):sat",
        "Vd.{pack.0}[i] = {pack.2}(pair(Vu,Vv).{pack}[i], {pack.3})"},
    {"vunpack{extend}| Vdd.{extend.2} = vunpack(Vu.{extend})", "Vdd.{extend.2}[i] = Vu.{extend}[i]"},
    {"vunpacko{small}| Vxx.{small.2} |= vunpacko(Vu.{small})",
        "Vxx.{small}[i] |= i % 2 == 0 ? 0 : Vu.{small}[i / 2]"},
    {"vs{small}| Vdd.{small.2} = vsxt(Vu.{small})",   "Vdd.zip.{small.2}[i] = Vu.{small}[i]"},
    {"vz{small}| Vdd.u{small.2} = vzxt(Vu.u{small})", "Vdd.zip.{small.2}[i] = Vu.u{small}[i]"},

    // The scalar names the part of a table of 256 entries that Vv holds, and which of its even and
    // odd lanes have that part.
    {"vlutvvb{Vor.2}{amount.2}| {Vor}.b {Vor.3} vlut32(Vu.b,Vv.b,{amount})",
        "{Vor}.b[i] {Vor.3} Vu.ub[i] >> 5 == {amount}.u3"
        " ? Vv.b[({amount}.u3 << 5 | Vu.b[i].u5) << 1 | {amount}.bit[N / 128]] : 0"},
    {"vlutvvb_nm| Vd.b = vlut32(Vu.b,Vv.b,Rt):nomatch",
        "Vd.b[i] = Vv.b[(Rt.u3 << 5 | Vu.b[i].u5) << 1 | Rt.bit[N / 128]]"},
    {"vlutvwh{Wor.2}{amount.2}| {Wor}.h {Wor.3} vlut16(Vu.b,Vv.h,{amount})",
        "{Wor}.zip.h[i] {Wor.3} Vu.ub[i] >> 4 == {amount}.u4"
        " ? Vv.h[({amount}.u4 << 4 | Vu.b[i].u4) << 1 | {amount}.bit[N / 128]] : 0"},
    {"vlutvwh_nm| Vdd.h = vlut16(Vu.b,Vv.h,Rt):nomatch",
        "Vdd.zip.h[i] = Vv.h[(Rt.u4 << 4 | Vu.b[i].u4) << 1 | Rt.bit[N / 128]]"},
    {"vlut4| Vd.h = vlut4(Vu.uh,Rtt.h)",              "Vd.h[i] = Rtt.h[Vu.uh[i] >> 14]"},
    {0},
};

const RowGroup hvx_permute_rows = {families, rows};
