// Floating point, rounding to nearest even. The exception flags have no model.
#include "verify/hexagon/rows/rows.h"

// clang-format off
static const Family families[] = {
    {"op",     {{"add", "fadd"}, {"sub", "fsub"}, {"min", "fmin"}, {"max", "fmax"}}},
    {"sign",   {{"+", ""}, {"-", "fneg"}}},
    {"pair",   {{"sf", "Rs", "Rt"}, {"df", "Rss", "Rtt"}}},
    {"neg",    {{":pos", "0"}, {":neg", "1"}}},
    {"round",  {{"", "nearest"}, {":chop", ""}}},
    // A type's name in a conversion, its bits or value, and its register.
    {"from",   {{"sf", "Rs"}, {"df", "Rss"}}},
    {"to",     {{"sf", "32", "Rd"}, {"df", "64", "Rdd"}}},
    {"fromint", {{"w", "Rs", "Rs"}, {"uw", "Rs.uw", "Rs"}, {"d", "Rss", "Rss"}, {"ud", "Rss.ud", "Rss"}}},
    {"toint",  {{"w", "32", "Rd", "to_signed"},  {"uw", "32", "Rd", "to_unsigned"},
                {"d", "64", "Rdd", "to_signed"}, {"ud", "64", "Rdd", "to_unsigned"}}},
    {0},
};

static const Row rows[] = {
    {"Rd = sf{op}(Rs,Rt)",                  "Rd = {op}(Rs, Rt)"},
    {"Rdd = df{op}(Rss,Rtt)",               "Rdd = {op}(Rss, Rtt)"},
    {"Rd = sfmpy(Rs,Rt)",                   "Rd = fmul(Rs, Rt)"},
    {"Rx {sign}= sfmpy(Rs,Rt)",             "Rx = fma({sign}(Rs), Rt, Rx)"},
    {"Rd = sfmake(#u10){neg}",              "Rd = {neg} << 31 | (127 - 6 << 23) + (u << 17)"},
    {"Rdd = dfmake(#u10){neg}",             "Rdd = {neg} << 63 | (1023 - 6 << 52) + (u << 46)"},

    {"Pd = {pair}cmp.eq({pair.1},{pair.2})", "Pd = flag(feq({pair}, {pair.2}))"},
    {"Pd = {pair}cmp.gt({pair.1},{pair.2})", "Pd = flag(flt({pair.2}, {pair}))"},
    {"Pd = {pair}cmp.ge({pair.1},{pair.2})", "Pd = flag(fle({pair.2}, {pair}))"},
    {"Pd = {pair}cmp.uo({pair.1},{pair.2})", "Pd = flag(is_nan({pair}) | is_nan({pair.2}))"},
    {"Pd = sfclass(Rs,#u5)",                "Pd = flag(fclass(Rs, 1 << 23, u))"},
    {"Pd = dfclass(Rss,#u5)",               "Pd = flag(fclass(Rss, 1 << 52, u))"},

    {"Rdd = convert_sf2df(Rs)",             "Rdd = fresize(Rs, 64)"},
    {"Rd = convert_df2sf(Rss)",             "Rd = fresize(Rss, 32)"},
    {"{to.2} = convert_{fromint}2{to}({fromint.2})", "{to.2} = to_float({fromint}, {to})"},
    {"{toint.2} = convert_{from}2{toint}({from.1}){round}",
        "{toint.2} = is_nan({from}) ? -1 : {toint.3}({round}({from}), {toint})"},

    // The steps of a division, a square root and a double-precision product: see float_steps.c.
    {"Rd = sffixupn(Rs,Rt)",                "Rd = fixed_numerator(Rs, Rt)"},
    {"Rd = sffixupd(Rs,Rt)",                "Rd = fixed_denominator(Rs, Rt)"},
    {"Rd,Pe = sfrecipa(Rs,Rt)",             "Rd = reciprocal_seed(Rs, Rt); Pe = quotient_scale(Rs, Rt)"},
    {"Rx {sign}= sfmpy(Rs,Rt):lib",         "Rx = fma_lib({sign}(Rs), Rt, Rx)"},
    {"Rx += sfmpy(Rs,Rt,Pu):scale",         "Rx = fma_scaled(Rs, Rt, Rx, Pu)"},
    {"Rd = sffixupr(Rs)",                   "Rd = radicand(Rs)"},
    {"Rd,Pe = sfinvsqrta(Rs)",              "Rd = root_seed(radicand(Rs)); Pe = is_tiny(Rs) ? 0xe0 : 0"},
    {"Rdd = dfmpyfix(Rss,Rtt)",             "Rdd = fixed_factor(Rss, Rtt)"},
    {"Rdd = dfmpyll(Rss,Rtt)",              "Rdd = product_low(Rss, Rtt)"},
    {"Rxx += dfmpylh(Rss,Rtt)",             "Rxx = product_middle(Rss, Rtt, Rxx)"},
    {"Rxx += dfmpyhh(Rss,Rtt)",             "Rxx = product_high(Rss, Rtt, Rxx)"},
    {0},
};

const RowGroup float_rows = {families, rows};
