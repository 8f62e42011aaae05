// An enumerator is the same with and without the name of its enumeration.
// RUN: bash %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
include "toy.td"

class Sum<code test> : PatFrags<(ops node:$a, node:$b),
                                [(add node:$a, node:$b), (sub node:$a, node:$b)], test>;
def short : Sum<[{ return N->getOpcode() == ISD::ADD; }]>;
def full : Sum<[{ return N->getOpcode() == ISD::NodeType::ADD; }]>;
def both : Sum<[{ return N->getOpcode() == ISD::ADD || N->getOpcode() == ISD::NodeType::SUB; }]>;
def foreign : Sum<[{ return N->getOpcode() == ToyISD::ADD; }]>;

def proved_short : Pat<(i32 (short W:$a, W:$b)), (ADD $a, $b)>;
def proved_full : Pat<(i32 (full W:$a, W:$b)), (ADD $a, $b)>;
def refuted_both : Pat<(i32 (both W:$a, W:$b)), (ADD $a, $b)>;
def vacuous_foreign : Pat<(i32 (foreign W:$a, W:$b)), (ADD $a, $b)>;
