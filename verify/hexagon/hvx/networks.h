// The functions of whole vectors that rows can call. Most are networks of swaps.
#pragma once

#include "verify/hexagon/hvx/vector.h"
#include "verify/hexagon/packet.h"

typedef struct NetworkCall {
    Arena *arena;
    HexBus *bus;
    const Vector *vectors[2];
    Term control; // the low 32 bits of a scalar argument
} NetworkCall;

typedef struct Network {
    const char *name;
    unsigned arity;
    const Vector *(*run)(const NetworkCall *call);
    char result; // a SlotKind, or 0 for that of the first argument
} Network;

// NULL if there is none of that name.
const Network *network_named(const char *name);
