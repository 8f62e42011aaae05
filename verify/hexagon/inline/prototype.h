// Which instruction each llvm.hexagon intrinsic stands for.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Prototype {
    const char *name;   // without "llvm.hexagon.": "A2.add", "V6.vaddw"
    const char *syntax; // "Rd=add(Rs,Rt)"
    // What the arguments are, such as "Rx Rt Mu s". "CS" is the start of a circular buffer, and
    // "*Rd" the address at which Rd is stored. The results are the other outputs, in the syntax's
    // order.
    const char *arguments;
    bool is_optional; // some CPUs lack it
} Prototype;

// NULL if there is none. HVX's have one prototype for both vector lengths.
const Prototype *prototype_find(const char *name);
size_t prototype_count(void);
// NULL past the last.
const Prototype *prototype_at(size_t index);
