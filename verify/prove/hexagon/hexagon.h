// The parts of the Hexagon target.
#pragma once

#include "verify/prove/target.h"

extern const NodeMeaning HEXAGON_NODES[];
extern const ComplexMeaning HEXAGON_COMPLEX_PATTERNS[];
extern const FactMeaning HEXAGON_FACTS[];
extern const IrTemplate HEXAGON_TEMPLATES[];

Term hexagon_ask_subtarget(Terms *terms, const char *method);
const char *hexagon_witness_attributes(Arena *arena, const Variant *variant,
                                       const GArray *conditions);

// The register that holds the return address.
#define HEXAGON_LINK_REGISTER "R31"
