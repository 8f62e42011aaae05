// HVX: loads, stores, gathers and scatters.
#include "verify/hexagon/rows/rows.h"

#define AT_ONCE "assume 'gathers and scatters work on any memory, and finish at once';"

// clang-format off
static const Family families[] = {
    // Column 2 is a part of the name.
    {"mode",    {{"Rt+#s4", "let EA = Rt + s * N;", "ai"},
                 {"Rx++#s3", "let EA = Rx; Rx += s * N;", "pi"},
                 {"Rx++Mu", "let EA = Rx; Rx += Mu;", "ppu"}}},
    {"if",      {{"", "", ""}, {"if (Pv) ", "if (Pv.bit) ", "pred_"}, {"if (!Pv) ", "if (!Pv.bit) ", "npred_"}}},
    {"nt",      {{"", "", ""}, {":nt", "", "nt_"}}},
    {"into",    {{"", "", ""}, {".cur", "", "cur_"}, {".tmp", "", "tmp_"}}},
    {"from",    {{"Vs", "Vs", ""}, {"Os.new", "Os", "new_"}}},
    {"Qnot",    {{"", "", ""}, {"!", "!", "n"}}},
    {"masked",  {{"", "", ""}, {"if (Qs) ", "Qs.bit[i] &", "q"}}},
    // An element's type and offsets, the offset of element k, the end of the name, its bytes.
    {"element", {{"Vv.w).w", "Vv.uw", "w", "4"}, {"Vv.h).h", "Vv.uh", "h", "2"},
                 {"Vvv.w).h", "Vvv.zip.uw", "hw", "2"}}},
    {"gather",  {{"w = vgather(Rt,Mu,Vv.w).w", "Vv.uw", "w", "4"},
                 {"h = vgather(Rt,Mu,Vv.h).h", "Vv.uh", "h", "2"},
                 {"h = vgather(Rt,Mu,Vvv.w).h", "Vvv.zip.uw", "hw", "2"}}},
    {0},
};

static const Row rows[] = {
    {"vL32b_{nt.2}{into.2}{if.2}{mode.2}| {if}Vd{into} = vmem({mode}){nt}", "{if}{mode} Vd = vmem[EA]"},
    {"vL32Ub_{mode.2}| Vd = vmemu({mode})",           "{mode} Vd = vmemu[EA]"},
    {"vS32b_{nt.2}{from.2}{if.2}{mode.2}| {if}vmem({mode}){nt} = {from}", "{if}{mode} vmem[EA] = {from}"},
    {"vS32Ub_{if.2}{mode.2}| {if}vmemu({mode}) = Vs", "{if}{mode} vmemu[EA] = Vs"},
    {"vS32b_{nt.2}{Qnot.2}qpred_{mode.2}| if ({Qnot}Qv) vmem({mode}){nt} = Vs",
        "{mode} vmem[EA] = Vs where {Qnot}Qv.bit[i]"},
    {"vS32b_srls_{mode.2}| vmem({mode}):scatter_release", "{mode}" AT_ONCE},

    // The region starts at Rt, and Mu is the offset of its last byte. Elements outside are dropped.
    {"vgatherm{gather.2}{masked.2}| {masked}vtmp.{gather}",
        AT_ONCE "let at = {gather}[i / {gather.3}] + i % {gather.3};"
        "vtmp.b[i] = mem.b[(Rt & -{gather.3}) + at] where {masked} at <= (Mu.uw | {gather.3} - 1)"},
    {"vscatterm{element.2}{masked.2}| {masked}vscatter(Rt,Mu,{element} = Vw",
        AT_ONCE "let at = {element}[i / {element.3}] + i % {element.3};"
        "mem.b[(Rt & -{element.3}) + at] = Vw.b[i] where {masked} at <= (Mu.uw | {element.3} - 1)"},
    {"vscattermw_add| vscatter(Rt,Mu,Vv.w).w += Vw",
        AT_ONCE "mem.w[(Rt & -4) + (Vv.uw[i] & -4)] += Vw.w[i] where Vv.uw[i] <= (Mu.uw | 3)"},
    {"vscattermh_add| vscatter(Rt,Mu,Vv.h).h += Vw",
        AT_ONCE "mem.h[(Rt & -2) + (Vv.uh[i] & -2)] += Vw.h[i] where Vv.uh[i] <= (Mu.uw | 1)"},
    {"vscattermhw_add| vscatter(Rt,Mu,Vvv.w).h += Vw",
        AT_ONCE "mem.h[(Rt & -2) + (Vvv.zip.uw[i] & -2)] += Vw.h[i] where Vvv.zip.uw[i] <= (Mu.uw | 1)"},
    {0},
};

const RowGroup hvx_memory_rows = {families, rows};
