#include "verify/hexagon/inline/prototype.h"

#include <glib.h>

#define CIRCULAR(memory, scale) memory "(Rx++#s4:" #scale ":circ(Mu))"
#define LOADS(name, old_name, target, memory, scale)                                               \
    {"L2.load" name ".pci", target "=" CIRCULAR(memory, scale), "Rx s Mu CS", false},              \
        {"L2.load" name ".pcr", target "=" memory "(Rx++I:circ(Mu))", "Rx Mu CS", false},          \
        {"L2.load" name ".pbr", target "=" memory "(Rx++Mu:brev)", "Rx Mu", false}, {              \
        "circ.ld" old_name, target "=" CIRCULAR(memory, scale), "Rx *" target " Mu s", false       \
    }
#define STORES(name, old_name, memory, scale, source, half)                                        \
    {"S2.store" name ".pci", CIRCULAR(memory, scale) "=" source half, "Rx s Mu " source " CS",     \
     false},                                                                                       \
        {"S2.store" name ".pcr", memory "(Rx++I:circ(Mu))=" source half, "Rx Mu " source " CS",    \
         false},                                                                                   \
        {"S2.store" name ".pbr", memory "(Rx++Mu:brev)=" source half, "Rx " source " Mu", false},  \
    {                                                                                              \
        "circ.st" old_name, CIRCULAR(memory, scale) "=" source half, "Rx " source " Mu s", false   \
    }

static const Prototype PROTOTYPES[] = {
    // Clang's headers do not document these.
    LOADS("rb", "b", "Rd", "memb", 0),
    LOADS("rub", "ub", "Rd", "memub", 0),
    LOADS("rh", "h", "Rd", "memh", 1),
    LOADS("ruh", "uh", "Rd", "memuh", 1),
    LOADS("ri", "w", "Rd", "memw", 2),
    LOADS("rd", "d", "Rdd", "memd", 3),
    STORES("rb", "b", "memb", 0, "Rt", ""),
    STORES("rh", "h", "memh", 1, "Rt", ""),
    STORES("rf", "hhi", "memh", 1, "Rt", ".h"),
    STORES("ri", "w", "memw", 2, "Rt", ""),
    STORES("rd", "d", "memd", 3, "Rtt", ""),
    {"L2.loadw.locked", "Rd=memw_locked(Rs)", "Rs", false},
    {"L4.loadd.locked", "Rdd=memd_locked(Rs)", "Rs", false},
    {"S2.storew.locked", "memw_locked(Rs,Pd)=Rt", "Rs Rt", false},
    {"S4.stored.locked", "memd_locked(Rs,Pd)=Rtt", "Rs Rtt", false},
#include "prototypes.inc"
};

size_t prototype_count(void) {
    return G_N_ELEMENTS(PROTOTYPES);
}

const Prototype *prototype_at(size_t index) {
    return index < G_N_ELEMENTS(PROTOTYPES) ? &PROTOTYPES[index] : NULL;
}

const Prototype *prototype_find(const char *name) {
    g_autofree char *wanted =
        g_strndup(name, strlen(name) - (g_str_has_suffix(name, ".128B") ? strlen(".128B") : 0));
    for (size_t i = 0; i < G_N_ELEMENTS(PROTOTYPES); i++)
        if (g_str_equal(PROTOTYPES[i].name, wanted))
            return &PROTOTYPES[i];
    return NULL;
}
