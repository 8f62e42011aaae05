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
    // HVX's destinations. Column 2 ends the instruction's name, and column 3 is the operator.
    {"Vd",    {{"Vd", "Vd", "", "="}, {"Vx", "Vx", "_acc", "+="}}},
    {"Vdd",   {{"Vdd", "Vdd", "", "="}, {"Vxx", "Vxx", "_acc", "+="}}},
    {"Qd",    {{"Qd", "Qd", "", "="}, {"Qx", "Qx", "_and", "&="}, {"Qx", "Qx", "_or", "|="},
               {"Qx", "Qx", "_xor", "^="}}},
    {0},
};
