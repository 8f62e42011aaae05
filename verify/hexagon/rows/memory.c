// Loads, stores and cache operations.
#include "verify/hexagon/rows/rows.h"

// clang-format off
static const Family families[] = {
    // What is done at the address EA, and the log of the bytes there.
    {"load",    {{"Rd = memb", "Rd = mem.b[EA]", "0"}, {"Rd = memub", "Rd = mem.ub[EA]", "0"},
                 {"Rd = memh", "Rd = mem.h[EA]", "1"}, {"Rd = memuh", "Rd = mem.uh[EA]", "1"},
                 {"Rd = memw", "Rd = mem.w[EA]", "2"}, {"Rdd = memd", "Rdd = mem.d[EA]", "3"}}},
    {"unpack",  {{"Rd = membh",      "let x = mem.h[EA]; Rd.h[i] = x.b[i]", "1"},
                 {"Rd = memubh",     "let x = mem.h[EA]; Rd.h[i] = x.ub[i]", "1"},
                 {"Rdd = membh",     "let x = mem.w[EA]; Rdd.h[i] = x.b[i]", "2"},
                 {"Rdd = memubh",    "let x = mem.w[EA]; Rdd.h[i] = x.ub[i]", "2"},
                 {"Ryy = memb_fifo", "Ryy = mem.b[EA] << 56 | Ryy.ud >> 8", "0"},
                 {"Ryy = memh_fifo", "Ryy = mem.h[EA] << 48 | Ryy.ud >> 16", "1"}}},
    {"store",   {{"memb", "mem.b[EA] = Rt", "0", "Rt"},  {"memb", "mem.b[EA] = Nt", "0", "Nt.new"},
                 {"memh", "mem.h[EA] = Rt", "1", "Rt"},  {"memh", "mem.h[EA] = Nt", "1", "Nt.new"},
                 {"memw", "mem.w[EA] = Rt", "2", "Rt"},  {"memw", "mem.w[EA] = Nt", "2", "Nt.new"},
                 {"memd", "mem.d[EA] = Rtt", "3", "Rtt"}, {"memh", "mem.h[EA] = Rt.h[1]", "1", "Rt.h"}}},
    {"size",    {{"b", "b", "0"}, {"h", "h", "1"}, {"w", "w", "2"}}},

    // Addressing modes, in which @ is that log.
    {"mode",    {{"Rs+#s11:@",              "let EA = Rs + s;"},
                 {"Re=#U6",                 "let EA = U; Re = U;"},
                 {"Ru<<#u2+#U6",            "let EA = (Ru << u) + U;"},
                 {"Rx++#s4:@",              "let EA = Rx; Rx += s;"},
                 {"Rx++Mu",                 "let EA = Rx; Rx += Mu;"},
                 {"Rx++Mu:brev",            "let EA = Rx.h[1] << 16 | reverse_bits(Rx.uh); Rx += Mu;"},
                 {"Rx++#s4:@:circ(Mu)",     "let EA = Rx; Rx = circular(Rx, s, Mu);"},
                 {"Rx++I:circ(Mu)",         "let EA = Rx; Rx = circular(Rx, increment(Mu) << @, Mu);"}}},
    {"global",  {{"gp+#u16:@",              "let EA = GP + u;"},
                 {"#u16:@",                 "let EA = u;"},
                 {"Rs+Ru<<#u2",             "let EA = Rs + (Ru << u);"}}},
    {"any",     {{"{mode}"}, {"{global}"}}},
    {"guarded", {{"Rs+#u6:@",               "let EA = Rs + u;"},
                 {"#u6",                    "let EA = u;"},
                 {"Rs+Ru<<#u2",             "let EA = Rs + (Ru << u);"},
                 {"Rx++#s4:@",              "let EA = Rx; Rx += s;"}}},

    {"update",  {{"+="}, {"-="}, {"&="}, {"|="}}},
    {"atomic",  {{"w", "w", "Rd", "Rt"}, {"d", "d", "Rdd", "Rtt"}}},
    {"domain",  {{":at", ""}, {":st", ""}}},
    {"cache",   {{"dccleana"}, {"dccleaninva"}, {"dcinva"}, {"icinva"}}},
    {"fence",   {{"barrier"}, {"syncht"}, {"isync"}}},
    {0},
};

static const Row rows[] = {
    {"{load}({any})",                               "{any} {load}"},
    {"{when}{load}({guarded})",                     "{when}{guarded} {load}"},
    {"{unpack}({mode})",                            "{mode} {unpack}"},
    {"{store}({any}) = {store.3}",                  "{any} {store}"},
    {"{when}{store}({guarded}) = {store.3}",        "{when}{guarded} {store}"},

    {"mem{size}(Rs+#u6:{size.2}) = #S8",            "mem.{size}[Rs + u] = S"},
    {"{when}mem{size}(Rs+#u6:{size.2}) = #S6",      "{when}mem.{size}[Rs + u] = S"},
    {"mem{size}(Rs+#u6:{size.2}) {update} Rt",      "mem.{size}[Rs + u] {update} Rt"},
    {"mem{size}(Rs+#u6:{size.2}) {pm}= #U5",        "mem.{size}[Rs + u] {pm}= U"},
    {"mem{size}(Rs+#u6:{size.2}) = setbit(#U5)",    "mem.{size}[Rs + u] |= 1 << U"},
    {"mem{size}(Rs+#u6:{size.2}) = clrbit(#U5)",    "mem.{size}[Rs + u] &= ~(1 << U)"},

    // As one thread sees them. hexagon/atomic.c adds reservations and failures.
    {"{atomic.2} = mem{atomic}_locked(Rs)",         "{atomic.2} = mem.{atomic}[Rs]"},
    {"mem{atomic}_locked(Rs,Pd) = {atomic.3}",
        "mem.{atomic}[Rs] = {atomic.3}; Pd = 0xff"},
    {"{atomic.2} = mem{atomic}_aq(Rs)",             "{atomic.2} = mem.{atomic}[Rs]"},
    {"mem{atomic}_rl(Rs){domain} = {atomic.3}",     "mem.{atomic}[Rs] = {atomic.3}"},
    {"{fence}",                                     ""},

    {"dcfetch(Rs+#u11:3)",                          ""},
    {"dcfetch(Rs)",                                 ""},
    {"l2fetch(Rs,Rt)",                              ""},
    {"l2fetch(Rs,Rtt)",                             ""},
    {"{cache}(Rs)",                                 "assume 'caches never differ from memory'"},
    {"dczeroa(Rs)",
        "let line = Rs & -32; mem.d[line] = 0; mem.d[line + 8] = 0; mem.d[line + 16] = 0; mem.d[line + 24] = 0"},
    {0},
};

const RowGroup memory_rows = {families, rows};
