// HVX: sums, shifts, logic and compares.
#include "verify/hexagon/rows/rows.h"

// clang-format off
static const Family families[] = {
    {"lane",    {{"b"}, {"h"}, {"w"}}},
    {"ordered", {{"b"}, {"ub"}, {"h"}, {"uh"}, {"w"}}},
    // The type, and how to saturate to it.
    {"every",   {{"b", "b", "sat", "8"}, {"ub", "ub", "usat", "8"}, {"h", "h", "sat", "16"},
                 {"uh", "uh", "usat", "16"}, {"w", "w", "sat", "32"}, {"uw", "uw", "usat", "32"}}},
    {"signed",  {{"b", "b", "8"}, {"h", "h", "16"}, {"w", "w", "32"}}},
    // The type, its bits, and the types of a shift's amount: in a scalar and in a lane.
    {"wide",    {{"h", "h", "16", "u4"}, {"w", "w", "32", "u5"}}},
    // The type of the operands, and of the result.
    {"widen",   {{"ub", "ub", "h", "ubh"}, {"h", "h", "w", "hw"}, {"uh", "uh", "w", "uhw"}}},
    {"apart",   {{"ub", "ub", "ub"}, {"h", "h", "uh"}, {"uh", "uh", "uh"}, {"w", "w", "uw"}}},
    {"halved",  {{"b", "b", "b"}, {"ub", "ub", "b"}, {"h", "h", "h"}, {"w", "w", "w"}}},
    {"rnd",     {{"", "0", ""}, {":rnd", "1", "rnd"}}},
    {"round",   {{"", "truncate", ""}, {":rnd", "round", "rnd"}}},
    {"shift",   {{"asl", "<<"}, {"asr", ">>"}}},
    {"Qnot",    {{"", "", ""}, {"!", "!", "n"}}},
    {"bitwise", {{"and", "&"}, {"or", "|"}, {"xor", "^"}}},
    {"Vor",     {{"Vd", "Vd", "", "="}, {"Vx", "Vx", "_acc", "|="}}},
    {"Qor",     {{"Qd", "Qd", "", "="}, {"Qx", "Qx", "_acc", "|="}}},
    // The type of a narrowed result, of its source, and how to saturate.
    {"to_byte", {{"b", "h", "sat"}, {"ub", "h", "usat"}, {"ub", "uh", "usat"}}},
    {"to_half", {{"h", "w", "sat"}, {"uh", "w", "usat"}, {"uh", "uw", "usat"}}},
    {"carry",   {{"add", ""}, {"sub", "~"}}},
    // The type, and its bytes.
    {"equal",   {{"b", "b", "1"}, {"h", "h", "2"}, {"w", "w", "4"}}},
    {"greater", {{"b", "b", "1"}, {"ub", "ub", "1"}, {"h", "h", "2"}, {"uh", "uh", "2"},
                 {"w", "w", "4"}, {"uw", "uw", "4"}}},
    {0},
};

static const Row rows[] = {
    {"v{add}{lane}| Vd.{lane} = v{add}(Vu.{lane},Vv.{lane})",
        "Vd.{lane}[i] = Vu.{lane}[i] {add} Vv.{lane}[i]"},
    {"v{add}{lane}_dv| Vdd.{lane} = v{add}(Vuu.{lane},Vvv.{lane})",
        "Vdd.{lane}[i] = Vuu.{lane}[i] {add} Vvv.{lane}[i]"},
    {"v{add}{every}sat| Vd.{every} = v{add}(Vu.{every},Vv.{every}):sat",
        "Vd.{every}[i] = {every.2}(Vu.{every}[i] {add} Vv.{every}[i], {every.3})"},
    {"v{add}{every}sat_dv| Vdd.{every} = v{add}(Vuu.{every},Vvv.{every}):sat",
        "Vdd.{every}[i] = {every.2}(Vuu.{every}[i] {add} Vvv.{every}[i], {every.3})"},
    {"v{add}ububb_sat| Vd.ub = v{add}(Vu.ub,Vv.b):sat", "Vd.ub[i] = usat(Vu.ub[i] {add} Vv.b[i], 8)"},
    {"vadd{widen.3}{Vdd.2}| {Vdd}.{widen.2} {Vdd.3} vadd(Vu.{widen},Vv.{widen})",
        "{Vdd}.zip.{widen.2}[i] {Vdd.3} Vu.{widen}[i] + Vv.{widen}[i]"},
    {"vsub{widen.3}| Vdd.{widen.2} = vsub(Vu.{widen},Vv.{widen})",
        "Vdd.zip.{widen.2}[i] = Vu.{widen}[i] - Vv.{widen}[i]"},
    {"v{add}{lane}{Qnot.2}q| if ({Qnot}Qv) Vx.{lane} {add.1}= Vu.{lane}",
        "let total.{lane}[i] = Vx.{lane}[i] {add} Vu.{lane}[i];"
        "Vx.b[i] = {Qnot}Qv.bit[i] ? total.b[i] : Vx.b[i]"},

    {"v{carry}carry| Vd.w = v{carry}(Vu.w,Vv.w,Qx):carry",
        "Vd.w[i] = Vu.w[i] + {carry}Vv.w[i] + Qx.bit[4 * i];"
        "Qx.bit[i] = (Vu.uw[i / 4] + ({carry}Vv.w[i / 4]).uw + Qx.bit[i & -4]).bit[32]"},
    {"vaddcarryo| Vd.w,Qe = vadd(Vu.w,Vv.w):carry",
        "Vd.w[i] = Vu.w[i] + Vv.w[i]; Qe.bit[i] = (Vu.uw[i / 4] + Vv.uw[i / 4]).bit[32]"},
    {"vsubcarryo| Vd.w,Qe = vsub(Vu.w,Vv.w):carry",
        "Vd.w[i] = Vu.w[i] - Vv.w[i]; Qe.bit[i] = Vu.uw[i / 4] >= Vv.uw[i / 4]"},
    {"vaddcarrysat| Vd.w = vadd(Vu.w,Vv.w,Qs):carry:sat",
        "Vd.w[i] = sat(Vu.w[i] + Vv.w[i] + Qs.bit[4 * i], 32)"},

    {"vavg{every}{rnd.2}| Vd.{every} = vavg(Vu.{every},Vv.{every}){rnd}",
        "Vd.{every}[i] = Vu.{every}[i] + Vv.{every}[i] + {rnd} >> 1"},
    {"vnavg{halved}| Vd.{halved.2} = vnavg(Vu.{halved},Vv.{halved})",
        "Vd.{halved}[i] = Vu.{halved}[i] - Vv.{halved}[i] >> 1"},
    {"vabsdiff{apart}| Vd.{apart.2} = vabsdiff(Vu.{apart},Vv.{apart})",
        "Vd.{apart}[i] = distance(Vu.{apart}[i], Vv.{apart}[i])"},
    {"vabs{signed}| Vd.{signed} = vabs(Vu.{signed})", "Vd.{signed}[i] = abs(Vu.{signed}[i])"},
    {"vabs{signed}_sat| Vd.{signed} = vabs(Vu.{signed}):sat",
        "Vd.{signed}[i] = sat(abs(Vu.{signed}[i]), {signed.2})"},
    {"v{max}{ordered}| Vd.{ordered} = v{max}(Vu.{ordered},Vv.{ordered})",
        "Vd.{ordered}[i] = {max}(Vu.{ordered}[i], Vv.{ordered}[i])"},

    {"vcl0{wide}| Vd.u{wide} = vcl0(Vu.u{wide})",     "Vd.{wide}[i] = clz(Vu.{wide}[i])"},
    {"vnormamt{wide}| Vd.{wide} = vnormamt(Vu.{wide})", "Vd.{wide}[i] = clb(Vu.{wide}[i]) - 1"},
    {"vaddclb{wide}| Vd.{wide} = vadd(vclb(Vu.{wide}),Vv.{wide})",
        "Vd.{wide}[i] = clb(Vu.{wide}[i]) + Vv.{wide}[i]"},
    {"vpopcounth| Vd.h = vpopcount(Vu.h)",            "Vd.h[i] = popcount(Vu.h[i])"},

    {"v{shift}{wide}{Vd.2}| {Vd}.{wide} {Vd.3} v{shift}(Vu.{wide},Rt)",
        "{Vd}.{wide}[i] {Vd.3} Vu.{wide}[i] {shift} Rt.{wide.3}"},
    {"vlsr{wide}| Vd.u{wide} = vlsr(Vu.u{wide},Rt)",  "Vd.{wide}[i] = Vu.u{wide}[i] >> Rt.{wide.3}"},
    {"vlsrb| Vd.ub = vlsr(Vu.ub,Rt)",                 "Vd.b[i] = Vu.ub[i] >> Rt.u3"},
    {"vasl{wide}v| Vd.{wide} = vasl(Vu.{wide},Vv.{wide})",
        "let x = Vu.{wide}[i]; let n = Vv.u{wide}[i];"
        "Vd.{wide}[i] = n < {wide.2} ? x << n : (n & {wide.2}) == 0 ? x << n.{wide.3} : x >> 1 >> (~n).{wide.3}"},
    {"vasr{wide}v| Vd.{wide} = vasr(Vu.{wide},Vv.{wide})",
        "let x = Vu.{wide}[i]; let n = Vv.u{wide}[i];"
        "Vd.{wide}[i] = n < {wide.2} ? x >> n : (n & {wide.2}) == 0 ? x >> n.{wide.3} : x << 1 << (~n).{wide.3}"},
    {"vlsr{wide}v| Vd.{wide} = vlsr(Vu.{wide},Vv.{wide})",
        "let x = Vu.u{wide}[i]; let n = Vv.u{wide}[i];"
        "Vd.{wide}[i] = n < {wide.2} ? x >> n : (n & {wide.2}) == 0 ? x >> n.{wide.3} : x << 1 << (~n).{wide.3}"},
    {"vrotr| Vd.uw = vrotr(Vu.uw,Vv.uw)",
        "let x = Vu.uw[i]; let n = Vv.w[i].u5; Vd.w[i] = x >> n | x << (32 - n).u6"},
    // A 64-bit shift either way, which keeps the bits of the low half that it does not reach.
    {"vasr_into| Vxx.w = vasrinto(Vu.w,Vv.w)",
        "let n = Vv.w[i / 2]; let old = lo(Vxx).uw[i / 2];"
        "let both = right((Vu.w[i / 2] << 32).d, n) | (old << 32 | old) & right(0xffffffff.ud, n);"
        "Vxx.zip.w[i] = n.s7 == -64 ? 0 : both.d.w[i]"},

    {"vasrwh| Vd.h = vasr(Vu.w,Vv.w,Rt)",             "Vd.h[i] = pair(Vu,Vv).zip.w[i] >> Rt.u4"},
    {"vasr{to_byte.1}{to_byte}{round.2}sat| Vd.{to_byte} = vasr(Vu.{to_byte.1},Vv.{to_byte.1},Rt){round}:sat",
        "Vd.b[i] = {to_byte.2}({round}(pair(Vu,Vv).zip.{to_byte}[i], Rt.u3), 8)"},
    {"vasr{to_half.1}{to_half}{round.2}sat| Vd.{to_half} = vasr(Vu.{to_half.1},Vv.{to_half.1},Rt){round}:sat",
        "Vd.h[i] = {to_half.2}({round}(pair(Vu,Vv).zip.{to_half}[i], Rt.u4), 16)"},
    {"vasrvuhub{round.2}sat| Vd.ub = vasr(Vuu.uh,Vv.ub){round}:sat",
        "Vd.b[i] = usat({round}(Vuu.zip.uh[i], Vv.b[i].u3), 8)"},
    {"vasrvwuh{round.2}sat| Vd.uh = vasr(Vuu.w,Vv.uh){round}:sat",
        "Vd.h[i] = usat({round}(Vuu.zip.w[i], Vv.h[i].u4), 16)"},
    {"vround{to_byte.1}{to_byte}| Vd.{to_byte} = vround(Vu.{to_byte.1},Vv.{to_byte.1}):sat",
        "Vd.b[i] = {to_byte.2}(pair(Vu,Vv).zip.{to_byte}[i] + 0x80 >> 8, 8)"},
    {"vround{to_half.1}{to_half}| Vd.{to_half} = vround(Vu.{to_half.1},Vv.{to_half.1}):sat",
        "Vd.h[i] = {to_half.2}(pair(Vu,Vv).zip.{to_half}[i] + 0x8000 >> 16, 16)"},
    {"vsathub| Vd.ub = vsat(Vu.h,Vv.h)",              "Vd.b[i] = usat(pair(Vu,Vv).zip.h[i], 8)"},
    {"vsatwh| Vd.h = vsat(Vu.w,Vv.w)",                "Vd.h[i] = sat(pair(Vu,Vv).zip.w[i], 16)"},
    {"vsatuwuh| Vd.uh = vsat(Vu.uw,Vv.uw)",           "Vd.h[i] = usat(pair(Vu,Vv).zip.uw[i], 16)"},
    {"vsatdw| Vd.w = vsatdw(Vu.w,Vv.w)",              "Vd.w[i] = sat(Vu.w[i] << 32 | Vv.uw[i], 32)"},

    {"v{bitwise}| Vd = v{bitwise}(Vu,Vv)",            "Vd.w[i] = Vu.w[i] {bitwise} Vv.w[i]"},
    {"vnot| Vd = vnot(Vu)",                           "Vd.w[i] = ~Vu.w[i]"},
    {"vmux| Vd = vmux(Qt,Vu,Vv)",                     "Vd.b[i] = Qt.bit[i] ? Vu.b[i] : Vv.b[i]"},
    {"vswap| Vdd = vswap(Qt,Vu,Vv)",
        "Vdd.b[i] = Qt.bit[i] ? pair(Vv,Vu).b[i] : pair(Vu,Vv).b[i]"},
    {"vandv{Qnot.2}qv| Vd = vand({Qnot}Qv,Vu)",       "Vd.b[i] = {Qnot}Qv.bit[i] ? Vu.b[i] : 0"},
    {"vand{Qnot.2}qrt{Vor.2}| {Vor} {Vor.3} vand({Qnot}Qu,Rt)",
        "let all.w[i] = Rt; let kept.b[i] = {Qnot}Qu.bit[i] ? all.b[i] : 0; {Vor}.w[i] {Vor.3} kept.w[i]"},
    {"vandvrt{Qor.2}| {Qor} {Qor.3} vand(Vu,Rt)",     "{Qor}.bit[i] {Qor.3} (Vu.ub[i] & Rt.ub[i]) != 0"},

    {"veq{equal}{Qd.2}| {Qd} {Qd.3} vcmp.eq(Vu.{equal},Vv.{equal})",
        "{Qd}.bit[i] {Qd.3} Vu.{equal}[i / {equal.2}] == Vv.{equal}[i / {equal.2}]"},
    {"vgt{greater}{Qd.2}| {Qd} {Qd.3} vcmp.gt(Vu.{greater},Vv.{greater})",
        "{Qd}.bit[i] {Qd.3} Vu.{greater}[i / {greater.2}] > Vv.{greater}[i / {greater.2}]"},
    {"pred_{bitwise}| Qd = {bitwise}(Qs,Qt)",         "Qd.bit[i] = Qs.bit[i] {bitwise} Qt.bit[i]"},
    {"pred_{andor}_n| Qd = {andor}(Qs,!Qt)",          "Qd.bit[i] = Qs.bit[i] {andor} !Qt.bit[i]"},
    {"pred_not| Qd = not(Qs)",                        "Qd.bit[i] = !Qs.bit[i]"},
    {"pred_scalar2| Qd = vsetq(Rt)",                  "Qd.bit[i] = i < (Rt.u7 & N - 1)"},
    {"pred_scalar2v2| Qd = vsetq2(Rt)",               "Qd.bit[i] = i <= ((Rt - 1).u7 & N - 1)"},
    {"shuffeqh| Qd.b = vshuffe(Qs.h,Qt.h)",           "Qd.bit[i] = i % 2 == 0 ? Qt.bit[i] : Qs.bit[i - 1]"},
    {"shuffeqw| Qd.h = vshuffe(Qs.w,Qt.w)",           "Qd.bit[i] = i % 4 < 2 ? Qt.bit[i] : Qs.bit[i - 2]"},
    {"vprefixq{equal}| Vd.{equal} = prefixsum(Qv)",
        "Vd.{equal}[i] = running_count(Qv).ub[(i + 1) * {equal.2} - 1]"},
    {0},
};

const RowGroup hvx_arithmetic_rows = {families, rows};
