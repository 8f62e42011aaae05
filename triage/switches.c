#include "triage/switches.h"

// With no target, a switch is for all.
static const struct {
    const char *target, *option;
} SWITCHES[] = {
    {NULL, "-enable-pipeliner=false"},
    {"hexagon", "-disable-hexagon-hwloops"},
    {"hexagon", "-disable-nvjump"},
    {"hexagon", "-disable-store-widen"},
    {"hexagon", "-disable-load-widen"},
    {"hexagon", "-disable-hexagon-amodeopt"},
    {"hexagon", "-disable-hexagon-cfgopt"},
    {"hexagon", "-disable-hexagon-peephole"},
    {"hexagon", "-disable-merge-into-combines"},
    {"hexagon", "-disable-mask"},
    {"hexagon", "-disable-hsdr"},
    {"hexagon", "-disable-hcp"},
    {"hexagon", "-hexagon-cext=false"},
    {"hexagon", "-hexagon-commgep=false"},
    {"hexagon", "-hexagon-extract=false"},
    {"hexagon", "-hexagon-insert=false"},
    {"hexagon", "-hexagon-gen-pred=false"},
    {"hexagon", "-hexagon-mux=false"},
    {"hexagon", "-hexagon-eif=false"},
    {"hexagon", "-hexagon-expand-condsets=false"},
    {"hexagon", "-hexagon-loop-resched=false"},
    {"hexagon", "-hexagon-opt-vextract=false"},
    {"hexagon", "-hexagon-vector-combine=false"},
    {"hexagon", "-hexagon-bit=false"},
    {"hexagon", "-rdf-opt=false"},
    {"hexagon", "-disable-packetizer"},

    {"r600", "-disable-promote-alloca-to-vector"},
    {"r600", "-disable-promote-alloca-to-lds"},

    {NULL, "-disable-lsr"},
    {NULL, "-disable-cgp"},
    {NULL, "-disable-machine-licm"},
    {NULL, "-disable-machine-cse"},
    {NULL, "-disable-machine-sink"},
    {NULL, "-disable-peephole"},
    {NULL, "-disable-copyprop"},
    {NULL, "-disable-tail-duplicate"},
    {NULL, "-disable-branch-fold"},
    {NULL, "-disable-post-ra"},
    {NULL, "-enable-misched=false"},
};
GPtrArray *switches_for(const char *target, const char *help) {
    GPtrArray *switches = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(SWITCHES); i++) {
        const char *option = SWITCHES[i].option;
        g_autofree char *entry = g_strdup_printf("  -%.*s ", (int)strcspn(option, "="), option);
        if ((!SWITCHES[i].target || g_str_equal(SWITCHES[i].target, target)) && strstr(help, entry))
            g_ptr_array_add(switches, (char *)option);
    }
    return switches;
}
