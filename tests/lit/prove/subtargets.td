// A rule's predicates must guarantee its instructions.
// RUN: bash %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
include "hexagon.td"

foreach n = [5, 60, 66, 68] in
  def HasV#n : Predicate<"HST->hasV"#n#"Ops()">;
def Compound : Predicate<"HST->useCompound()">;
def Mystery : Predicate<"HST->isLarge()">;
def ADD5 : RR<"add">, Requires<[HasV5]>;
def ADD66 : RR<"add">, Requires<[HasV66]>;
def ADDC : RR<"add">, Requires<[Compound]>;
class Sum<Instruction made> : Pat<(add i32:$a, i32:$b), (made $a, $b)>;

def proved_everywhere : Sum<ADD5>;
def proved_on_a_later_version : Sum<ADD66>, Requires<[HasV68]>;
def refuted_on_an_earlier_version : Sum<ADD66>, Requires<[HasV60]>;
def refuted_without_predicates : Sum<ADD66>;
def refuted_without_the_feature : Sum<ADDC>, Requires<[HasV68]>;
def unknown_under_another_method : Sum<ADD66>, Requires<[Mystery]>;

// Hexagon's own hasOneUse can be true, so it hides no fault.
def single : PatFrag<(ops node:$a, node:$b), (add node:$a, node:$b), [{ return hasOneUse(N); }]>;
def refuted_with_one_use : Pat<(i32 (single i32:$a, i32:$b)), (ADD66 $a, $b)>;
