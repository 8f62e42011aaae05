// Comparisons, and logic on predicates.
#include "verify/hexagon/rows/rows.h"

// clang-format off
static const Family families[] = {
    // The operator, and the prefix of the type that it compares.
    {"cmp",   {{"eq", "==", ""}, {"gt", ">", ""}, {"gtu", ">", "u"}}},
    {"part",  {{"b"}, {"h"}}},
    {"lane",  {{"b", "b", "1"}, {"h", "h", "2"}, {"w", "w", "4"}}},
    {"wide",  {{"h", "h", "2"}, {"w", "w", "4"}}},
    {"inner", {{"and", "&"}, {"or", "|"}}},
    {"flip",  {{""}, {"!", "~"}}},
    {0},
};

static const Row rows[] = {
    {"Pd = {not}cmp.{cmp}(Rs,Rt)",      "Pd = flag({not}(Rs.{cmp.2}w {cmp} Rt.{cmp.2}w))"},
    {"Pd = {not}cmp.eq(Rs,#s10)",       "Pd = flag({not}(Rs == s))"},
    {"Pd = {not}cmp.gt(Rs,#s10)",       "Pd = flag({not}(Rs > s))"},
    {"Pd = {not}cmp.gtu(Rs,#u9)",       "Pd = flag({not}(Rs.uw > u))"},
    {"Pd = cmp.ge(Rs,#s8)",             "Pd = flag(Rs >= s)"},
    {"Pd = cmp.geu(Rs,#u8)",            "Pd = flag(Rs.uw >= u)"},
    {"Pd = cmp.lt(Rs,Rt)",              "Pd = flag(Rs < Rt)"},
    {"Pd = cmp.ltu(Rs,Rt)",             "Pd = flag(Rs.uw < Rt.uw)"},
    {"Pd = cmp.{cmp}(Rss,Rtt)",         "Pd = flag(Rss.{cmp.2}d {cmp} Rtt.{cmp.2}d)"},
    {"Rd = {not}cmp.eq(Rs,Rt)",         "Rd = {not}(Rs == Rt)"},
    {"Rd = {not}cmp.eq(Rs,#s8)",        "Rd = {not}(Rs == s)"},
    {"Pd = cmp{part}.{cmp}(Rs,Rt)",     "Pd = flag(Rs.{cmp.2}{part} {cmp} Rt.{cmp.2}{part})"},
    {"Pd = cmpb.eq(Rs,#u8)",            "Pd = flag(Rs.ub == u)"},
    {"Pd = cmph.eq(Rs,#s8)",            "Pd = flag(Rs.h == s)"},
    {"Pd = cmp{part}.gt(Rs,#s8)",       "Pd = flag(Rs.{part} > s)"},
    {"Pd = cmp{part}.gtu(Rs,#u7)",      "Pd = flag(Rs.u{part} > u)"},
    {"Pd = {not}tstbit(Rs,#u5)",        "Pd = flag({not}(Rs.uw >> u).bit)"},
    {"Pd = {not}tstbit(Rs,Rt)",         "Pd = flag({not}((Rs & shl(1, Rt, 32)).w != 0))"},
    {"Pd = {not}bitsclr(Rs,#u6)",       "Pd = flag({not}((Rs.uw & u) == 0))"},
    {"Pd = {not}bitsclr(Rs,Rt)",        "Pd = flag({not}((Rs & Rt) == 0))"},
    {"Pd = {not}bitsset(Rs,Rt)",        "Pd = flag({not}((Rs & Rt) == Rt))"},
    {"Pd = boundscheck(Rs,Rtt)",        "Pd = flag(Rs.uw >= Rtt.uw[0] & Rs.uw < Rtt.uw[1])"},
    {"Pd = boundscheck(Rss,Rtt){raw}",  "let x = Rss.uw[{raw}]; Pd = flag(x >= Rtt.uw[0] & x < Rtt.uw[1])"},
    {"Pd = tlbmatch(Rss,Rt)",
        "let page = 0x7ffffff & -1 << 2 * min(ctz(Rss.w[0]), 6);"
        "Pd = flag(Rss.bit[63] & ((Rss.w[1] ^ Rt) & page).w == 0)"},

    // A lane's result fills one bit of the predicate for each of its bytes.
    {"Pd = vcmp{lane}.{cmp}(Rss,Rtt)",
        "Pd.bit[i] = Rss.{cmp.2}{lane}[i / {lane.2}] {cmp} Rtt.{cmp.2}{lane}[i / {lane.2}]"},
    {"Pd = vcmpb.eq(Rss,#u8)",          "Pd.bit[i] = Rss.ub[i] == u"},
    {"Pd = vcmp{wide}.eq(Rss,#s8)",     "Pd.bit[i] = Rss.{wide}[i / {wide.2}] == s"},
    {"Pd = vcmp{lane}.gt(Rss,#s8)",     "Pd.bit[i] = Rss.{lane}[i / {lane.2}] > s"},
    {"Pd = vcmp{lane}.gtu(Rss,#u7)",    "Pd.bit[i] = Rss.u{lane}[i / {lane.2}] > u"},
    {"Pd = {not}any8(vcmpb.eq(Rss,Rtt))", "Pd = flag({not}(sum(8, Rss.b[j] == Rtt.b[j]) != 0))"},

    {"Pd = Ps",                         "Pd = Ps"},
    {"Pd = Rs",                         "Pd = Rs"},
    {"Rd = Ps",                         "Rd = Ps"},
    {"Pd = not(Ps)",                    "Pd = ~Ps"},
    {"Pd = {logic}(Pt,Ps)",             "Pd = Pt {logic} Ps"},
    {"Pd = {andor}(Pt,!Ps)",            "Pd = Pt {andor} ~Ps"},
    {"Pd = {andor}(Ps,{inner}(Pt,{flip}Pu))", "Pd = Ps {andor} (Pt {inner} {flip}Pu)"},
    {"Pd = any8(Ps)",                   "Pd = flag(Ps != 0)"},
    {"Pd = all8(Ps)",                   "Pd = flag(Ps == 0xff)"},
    {"Rdd = mask(Pt)",                  "Rdd.b[i] = flag(Pt.bit[i])"},
    {"Rd = vitpack(Ps,Pt)",             "Rd = Ps & 0x55 | Pt & 0xaa"},
    // Whether nine neighbouring bits are set in the ring that the two predicates make.
    {"Pd = {not}fastcorner9(Ps,Pt)",
        "let ring = (Ps << 8 | Pt) * 0x10001; Pd = flag({not}(sum(16, (ring >> j).u9 == 0x1ff) != 0))"},
    {0},
};

const RowGroup compare_rows = {families, rows};
