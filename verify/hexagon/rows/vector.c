// Operations on the bytes, halves and words of general registers.
#include "verify/hexagon/rows/rows.h"

// clang-format off
static const Family families[] = {
    {"lane",    {{"b"}, {"ub"}, {"h"}, {"w"}}},
    {"every",   {{"b"}, {"ub"}, {"h"}, {"uh"}, {"w"}, {"uw"}}},
    {"mean",    {{"ub"}, {"h"}, {"uh"}, {"w"}, {"uw"}}},
    // The type, its bits, and their log.
    {"wide",    {{"h", "h", "16", "4"}, {"w", "w", "32", "5"}}},
    // The type, and how to saturate to it.
    {"clamped", {{"ub", "ub", "usat", "8"}, {"h", "h", "sat", "16"}, {"uh", "uh", "usat", "16"},
                 {"w", "w", "sat", "32"}}},
    {"half",    {{"h", "h", "sat"}, {"uh", "uh", "usat"}}},
    {"narrow",  {{"hb", "sat"}, {"hub", "usat"}}},
    {"rnd",     {{"", "0"}, {":rnd", "1"}}},
    {"u",       {{""}, {"u"}}},
    {"odd",     {{"e", "0"}, {"o", "1"}}},
    {"small",   {{"b"}, {"h"}}},
    {"extend",  {{"s", ""}, {"z", "u"}}},
    {"shift",   {{"asl", "shl", ""}, {"lsl", "shl", "u"}, {"asr", "shr", ""}, {"lsr", "shr", "u"}}},
    {"fixed",   {{"asl", "<<", ""}, {"asr", ">>", ""}, {"lsr", ">>", "u"}}},
    {"bytes",   {{"#u3", "u.u3"}, {"Pu", "Pu.u3"}}},
    {"cross",   {{"addsub", "0"}, {"subadd", "1"}}},
    {"Rdd",     {{"Rdd =", "Rdd.w[i] ="}, {"Rxx +=", "Rxx.w[i] +="}}},
    {0},
};

static const Row rows[] = {
    {"Rd = v{add}h(Rs,Rt)",                 "Rd.h[i] = Rs.h[i] {add} Rt.h[i]"},
    {"Rd = v{add}{half}(Rs,Rt):sat",        "Rd.h[i] = {half.2}(Rs.{half}[i] {add} Rt.{half}[i], 16)"},
    {"Rd = vavgh(Rs,Rt){rnd}",              "Rd.h[i] = Rs.h[i] + Rt.h[i] + {rnd} >> 1"},
    {"Rd = vnavgh(Rt,Rs)",                  "Rd.h[i] = Rt.h[i] - Rs.h[i] >> 1"},
    {"Rdd = v{add}{lane}(Rss,Rtt)",         "Rdd.{lane}[i] = Rss.{lane}[i] {add} Rtt.{lane}[i]"},
    {"Rdd = v{add}{clamped}(Rss,Rtt):sat",
        "Rdd.{clamped}[i] = {clamped.2}(Rss.{clamped}[i] {add} Rtt.{clamped}[i], {clamped.3})"},
    {"Rd = vaddhub(Rss,Rtt):sat",           "Rd.b[i] = usat(Rss.h[i] + Rtt.h[i], 8)"},
    {"Rdd = vavg{mean}(Rss,Rtt){rnd}",      "Rdd.{mean}[i] = Rss.{mean}[i] + Rtt.{mean}[i] + {rnd} >> 1"},
    {"Rdd = vavg{wide}(Rss,Rtt):crnd",      "Rdd.{wide}[i] = cround(Rss.{wide}[i] + Rtt.{wide}[i], 1)"},
    {"Rdd = vnavg{wide}(Rtt,Rss)",          "Rdd.{wide}[i] = Rtt.{wide}[i] - Rss.{wide}[i] >> 1"},
    {"Rdd = vnavg{wide}(Rtt,Rss):rnd:sat",  "Rdd.{wide}[i] = sat(Rtt.{wide}[i] - Rss.{wide}[i] + 1 >> 1, {wide.2})"},
    {"Rdd = vnavg{wide}(Rtt,Rss):crnd:sat", "Rdd.{wide}[i] = sat(cround(Rtt.{wide}[i] - Rss.{wide}[i], 1), {wide.2})"},
    {"Rdd = vabs{wide}(Rss)",               "Rdd.{wide}[i] = abs(Rss.{wide}[i])"},
    {"Rdd = vabs{wide}(Rss):sat",           "Rdd.{wide}[i] = sat(abs(Rss.{wide}[i]), {wide.2})"},
    {"Rdd = vabsdiff{lane}(Rtt,Rss)",       "Rdd.{lane}[i] = abs(Rtt.{lane}[i] - Rss.{lane}[i])"},
    {"Rdd = v{max}{every}(Rtt,Rss)",        "Rdd.{every}[i] = {max}(Rtt.{every}[i], Rss.{every}[i])"},
    {"Rdd,Pe = vminub(Rtt,Rss)",            "Rdd.b[i] = min(Rtt.ub[i], Rss.ub[i]); Pe.bit[i] = Rtt.ub[i] > Rss.ub[i]"},
    {"Rdd = vclip(Rss,#u5)",                "Rdd.w[i] = min(max(Rss.w[i], -(1 << u.u5)), ones(u.u5))"},
    {"Rdd = vmux(Pu,Rss,Rtt)",              "Rdd.b[i] = Pu.bit[i] ? Rss.b[i] : Rtt.b[i]"},
    {"Rxx,Pe = vacsh(Rss,Rtt)",
        "Rxx.h[i] = sat(max(Rxx.h[i] + Rtt.h[i], Rss.h[i] - Rtt.h[i]), 16);"
        "Pe.bit[i] = Rxx.h[i / 2] + Rtt.h[i / 2] > Rss.h[i / 2] - Rtt.h[i / 2]"},

    {"{Rdd} vraddub(Rss,Rtt)",              "{Rdd} sum(4, Rss.ub[4 * i + j] + Rtt.ub[4 * i + j])"},
    {"{Rdd} vrsadub(Rss,Rtt)",              "{Rdd} sum(4, abs(Rss.ub[4 * i + j] - Rtt.ub[4 * i + j]))"},
    {"Rd = vradd{u}h(Rss,Rtt)",             "Rd = sum(4, Rss.{u}h[j] + Rtt.{u}h[j])"},
    // The best so far is in the low word, and its address in the high one.
    {"Rxx = vr{max}{u}h(Rss,Ru)",
        "let a = {max}(Rxx.{u}h, Rss.{u}h[0]); let b = {max}(a, Rss.{u}h[1]);"
        "let c = {max}(b, Rss.{u}h[2]); let d = {max}(c, Rss.{u}h[3]);"
        "Rxx = [d != c ? Ru | 6 : c != b ? Ru | 4 : b != a ? Ru | 2 : a != Rxx.{u}h ? Ru : Rxx.w[1], d]"},
    {"Rxx = vr{max}{u}w(Rss,Ru)",
        "let a = {max}(Rxx.{u}w, Rss.{u}w[0]); let b = {max}(a, Rss.{u}w[1]);"
        "Rxx = [b != a ? Ru | 4 : a != Rxx.{u}w ? Ru : Rxx.w[1], b]"},

    {"Rdd = v{fixed}{wide}(Rss,#u{wide.3})", "Rdd.{wide}[i] = Rss.{fixed.2}{wide}[i] {fixed} u.u{wide.3}"},
    {"Rdd = v{shift}{wide}(Rss,Rt)",        "Rdd.{wide}[i] = {shift}(Rss.{shift.2}{wide}[i], Rt, {wide.2})"},
    {"Rd = vasrw(Rss,#u5)",                 "Rd.h[i] = Rss.w[i] >> u"},
    {"Rd = vasrw(Rss,Rt)",                  "Rd.h[i] = shr(Rss.w[i], Rt, 32)"},
    {"Rdd = vasrh(Rss,#u4):raw",            "Rdd.h[i] = (Rss.h[i] >> u) + 1 >> 1"},
    {"Rdd = vasrh(Rss,#u4):rnd",            "Rdd.h[i] = round(Rss.h[i], u.u4)"},
    {"Rd = vasrhub(Rss,#u4):sat",           "Rd.b[i] = usat(Rss.h[i] >> u, 8)"},
    {"Rd = vasrhub(Rss,#u4):raw",           "Rd.b[i] = usat((Rss.h[i] >> u) + 1 >> 1, 8)"},
    {"Rd = vasrhub(Rss,#u4):rnd:sat",       "Rd.b[i] = usat(round(Rss.h[i], u.u4), 8)"},

    {"Rd = vsat{narrow}(Rs)",               "Rd = [0, 0, {narrow}(Rs.h[1], 8), {narrow}(Rs.h[0], 8)]"},
    {"Rd = vsat{narrow}(Rss)",              "Rd.b[i] = {narrow}(Rss.h[i], 8)"},
    {"Rdd = vsat{narrow}(Rss)",             "Rdd.h[i] = {narrow}(Rss.h[i], 8)"},
    {"Rd = vsatw{half}(Rss)",               "Rd.h[i] = {half.2}(Rss.w[i], 16)"},
    {"Rdd = vsatw{half}(Rss)",              "Rdd.w[i] = {half.2}(Rss.w[i], 16)"},
    {"Rd = vrndwh(Rss)",                    "Rd.h[i] = (Rss.w[i] + 0x8000).h[1]"},
    {"Rd = vrndwh(Rss):sat",                "Rd.h[i] = sat(Rss.w[i] + 0x8000, 32).h[1]"},
    {"Rd = vsplatb(Rs)",                    "Rd.b[i] = Rs"},
    {"Rdd = vsplat{small}(Rs)",             "Rdd.{small}[i] = Rs"},
    {"Rdd = v{extend}xtbh(Rs)",             "Rdd.h[i] = Rs.{extend}b[i]"},
    {"Rdd = v{extend}xthw(Rs)",             "Rdd.w[i] = Rs.{extend}h[i]"},
    {"Rd = vtrun{odd}hb(Rss)",              "Rd.b[i] = Rss.b[2 * i + {odd}]"},
    {"Rdd = vtrun{odd}hb(Rss,Rtt)",         "Rdd.b[i] = (i < 4 ? Rtt : Rss).b[i % 4 * 2 + {odd}]"},
    {"Rdd = vtrun{odd}wh(Rss,Rtt)",         "Rdd.h[i] = (i < 2 ? Rtt : Rss).h[i % 2 * 2 + {odd}]"},
    {"Rdd = shuff{odd}{small}(Rss,Rtt)",    "Rdd.{small}[i] = (i % 2 ? Rss : Rtt).{small}[i / 2 * 2 + {odd}]"},
    {"Rdd = valignb(Rtt,Rss,{bytes})",      "Rdd = Rss.ud >> 8 * {bytes} | Rtt << 64 - 8 * {bytes}"},
    {"Rdd = vspliceb(Rss,Rtt,{bytes})",     "Rdd = Rtt << 8 * {bytes} | Rss & ones(8 * {bytes})"},

    // Complex numbers, with the real part in the even lane.
    {"Rdd = vconj(Rss):sat",                "Rdd.h[i] = i % 2 ? sat(-Rss.h[i], 16) : Rss.h[i]"},
    {"Rdd = vx{cross}{wide}(Rss,Rtt):sat",
        "Rdd.{wide}[i] = sat(Rss.{wide}[i] + (i % 2 == {cross} ? Rtt.{wide}[i ^ 1] : -Rtt.{wide}[i ^ 1]), {wide.2})"},
    {"Rdd = vx{cross}h(Rss,Rtt):rnd:>>1:sat",
        "Rdd.h[i] = sat(Rss.h[i] + (i % 2 == {cross} ? Rtt.h[i ^ 1] : -Rtt.h[i ^ 1]) + 1 >> 1, 16)"},
    {"Rdd = vcnegh(Rss,Rt)",                "Rdd.h[i] = sat(Rt.bit[i] ? -Rss.h[i] : Rss.h[i], 16)"},
    {"Rxx += vrcnegh(Rss,Rt)",              "Rxx += sum(4, Rt.bit[j] ? -Rss.h[j] : Rss.h[j])"},
    {"Rdd = vcrotate(Rss,Rt)",
        "Rdd.h[i] = sat(turn(Rss.w[i / 2].h[0], Rss.w[i / 2].h[1], Rt.u2[i / 2], i % 2), 16)"},
    {"{Rdd} vrcrotate(Rss,Rt,#u2)",
        "{Rdd} sum(4, turn(Rss.b[2 * j], Rss.b[2 * j + 1], (Rt >> 8 * u.u2).u2[j], i))"},
    {0},
};

const RowGroup vector_rows = {families, rows};
