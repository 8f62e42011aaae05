// Jumps, calls, hardware loops, stack frames and control registers. The decoder splits a compound,
// such as "p0 = cmp.eq(r1,#2); if (p0.new) jump:t x", into two instructions.
#include "verify/hexagon/rows/rows.h"

// clang-format off
static const Family families[] = {
    {"hint",   {{":t", ""}, {":nt", ""}}},
    {"old",    {{"if (Pv) ", "if (Pv.bit) "},     {"if (!Pv) ", "if (!Pv.bit) "}}},
    {"new",    {{"if (Pv.new) ", "if (Pv.bit) "}, {"if (!Pv.new) ", "if (!Pv.bit) "}}},
    {"maybe",  {{""}, {"{old}"}}},
    {"zero",   {{"=="}, {"!="}, {">="}, {"<="}}},
    {"cmp",    {{"eq", "==", "w"}, {"gt", ">", "w"}, {"gtu", ">", "uw"}}},
    {"order",  {{"gt", "w"}, {"gtu", "uw"}}},
    {"count",  {{"Rs"}, {"#U10", "U"}}},
    {"stages", {{"1"}, {"2"}, {"3"}}},
    // A frame record holds FP, and above it LR, scrambled with FRAMEKEY.
    {"pop",    {{"", "let saved = mem.d[FP]; let link = saved.w[1] ^ FRAMEKEY;"
                     "FP = saved.w[0]; LR = link; SP = FP + 8"}}},
    {"popraw", {{"(Rs)", "let saved = mem.d[Rs]; let link = saved.w[1] ^ FRAMEKEY;"
                         "Rdd = [link, saved.w[0]]; SP = Rs + 8"}}},
    {"stack",  {{"(#u11:3)", "SP"}, {"(Rx,#u11:3):raw", "Rx"}}},
    {0},
};

static const Row rows[] = {
    {"{maybe}jump label",                           "{maybe}jump label"},
    {"{maybe}jumpr Rs",                             "{maybe}jump Rs"},
    {"{when}jump{hint} label",                      "{when}jump label"},
    {"{when}jumpr{hint} Rs",                        "{when}jump Rs"},
    {"jumprh Rs",                                   "jump Rs"},
    {"hintjr(Rs)",                                  ""},
    {"{maybe}call label",                           "{maybe}LR = NEXT_PC; call label"},
    {"{maybe}callr Rs",                             "{maybe}LR = NEXT_PC; call Rs"},
    {"callrh Rs",                                   "LR = NEXT_PC; call Rs"},
    {"if (Rs{zero}#0) jump{hint} label",            "if (Rs {zero} 0) jump label"},
    {"if ({not}cmp.{cmp}(Ns.new,Rt)) jump{hint} label",
        "if ({not}(Ns.{cmp.2} {cmp} Rt.{cmp.2})) jump label"},
    {"if ({not}cmp.{cmp}(Ns.new,#U5)) jump{hint} label",
        "if ({not}(Ns.{cmp.2} {cmp} U.{cmp.2})) jump label"},
    {"if ({not}cmp.{order}(Rt,Ns.new)) jump{hint} label",
        "if ({not}(Rt.{order} > Ns.{order})) jump label"},
    {"if ({not}tstbit(Ns.new,#0)) jump{hint} label", "if ({not}Ns.bit) jump label"},

    {"loop0(label,{count})",                        "SA0 = label; LC0 = {count}; LPCFG = 0"},
    {"loop1(label,{count})",                        "SA1 = label; LC1 = {count}"},
    {"p3 = sp{stages}loop0(label,{count})",         "SA0 = label; LC0 = {count}; LPCFG = {stages}; P3 = 0"},

    {"allocframe{stack}",
        "let record = {stack} - 8; mem.d[record] = [LR ^ FRAMEKEY, FP]; FP = record;"
        "{stack} = record - u; fault 'the stack grows past FRAMELIMIT' if (record - u).uw < FRAMELIMIT"},
    {"deallocframe{pop}",                           "{pop}"},
    {"{maybe}dealloc_return{pop}",                  "{maybe}{pop}; jump link"},
    {"{new}dealloc_return{pop}{hint}",              "{new}{pop}; jump link"},
    {"Rdd = deallocframe{popraw}:raw",              "{popraw}"},
    {"{maybe}Rdd = dealloc_return{popraw}:raw",     "{maybe}{popraw}; jump link"},
    {"{new}Rdd = dealloc_return{popraw}{hint}:raw", "{new}{popraw}; jump link"},

    {"Rd = add(pc,#u6)",                            "Rd = PC + u"},
    {"Rd = Cs",                                     "Rd = Cs"},
    {"Cd = Rs",                                     "Cd = Rs"},
    {"Rdd = Css",                                   "Rdd = Css"},
    {"Cdd = Rss",                                   "Cdd = Rss"},
    {"pause(#u8)",                                  ""},
    {0},
};

const RowGroup control_rows = {families, rows};
