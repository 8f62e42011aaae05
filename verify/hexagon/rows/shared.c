// Families that several groups of rows use.
#include "verify/hexagon/rows/rows.h"

// clang-format off
const Family shared_families[] = {
    {"when",  {{"if (Pv) ", "if (Pv.bit) "},     {"if (!Pv) ", "if (!Pv.bit) "},
               {"if (Pv.new) ", "if (Pv.bit) "}, {"if (!Pv.new) ", "if (!Pv.bit) "}}},
    {"if",    {{""}, {"{when}"}}},
    {"not",   {{""}, {"!"}}},
    {"logic", {{"and", "&"}, {"or", "|"}, {"xor", "^"}}},
    {"andor", {{"and", "&"}, {"or", "|"}}},
    {"add",   {{"add", "+"}, {"sub", "-"}}},
    {"pm",    {{"+"}, {"-"}}},
    {"max",   {{"max"}, {"min"}}},
    {"s",     {{"l", "0"}, {"h", "1"}}}, // a half of Rs
    {"t",     {{"l", "0"}, {"h", "1"}}}, // a half of Rt
    {"raw",   {{":raw:lo", "0"}, {":raw:hi", "1"}}},
    {0},
};
