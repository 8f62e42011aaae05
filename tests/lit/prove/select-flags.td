// RUN: %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
include "hexagon.td"

// A minimum serves a select only if neither a NaN nor the sign of a zero matters.
def FMIN : RR<"sfmin">;
class Flagged<code flags> : PatFrag<(ops node:$p, node:$a, node:$b), (select node:$p, node:$a, node:$b), flags>;
class Least<code flags>
    : Pat<(f32 (Flagged<flags> (i1 (setolt f32:$a, f32:$b)), f32:$a, f32:$b)), (FMIN $a, $b)>;
def proved_least : Least<[{ return N->getFlags().hasNoNaNs() && N->getFlags().hasNoSignedZeros(); }]>;
def refuted_least_of_zeros : Least<[{ return N->getFlags().hasNoNaNs(); }]>;
def refuted_least_of_nans : Least<[{ return N->getFlags().hasNoSignedZeros(); }]>;
