// An operand's type cannot widen the machine's field, which for addasl has three bits.
// RUN: %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
// RUN: backstop prove -j1 %s -I %S/Inputs --rule proved_extended --json | FileCheck %s
// CHECK: takes a constant extender
include "hexagon.td"

foreach name = ["u4_0Imm", "u32_0Imm", "s20_0Imm"] in
  def name : Operand<i32>;
class Scaled<Operand range>
    : I<"$Rd32 = addasl($Rt32,$Rs32,#$Ii)", (outs R:$Rd32), (ins R:$Rt32, R:$Rs32, range:$Ii)>;
def WIDER : Scaled<u4_0Imm>;
def EXTENDED : Scaled<u32_0Imm>;
def ADDI20 : RI<"add", s20_0Imm>;
def s20 : ImmLeaf<i32, [{ return isInt<20>(Imm); }]>;

def refuted_wider : Pat<(add R:$a, (shl R:$b, u4:$k)), (WIDER $a, $b, imm:$k)>;
def refuted_extended : Pat<(add R:$a, (shl R:$b, u4:$k)), (EXTENDED $a, $b, imm:$k)>;
def refuted_without_extender : Pat<(add R:$a, s20:$k), (ADDI20 $a, imm:$k)>;
def proved_within : Pat<(add R:$a, (shl R:$b, u3:$k)), (WIDER $a, $b, imm:$k)>;
def proved_extended : Pat<(add R:$a, any:$k), (ADDI $a, imm:$k)>;

// A Pattern that is switched off is still counted.
let Pattern = [(set R:$Rd32, (null_frag R:$Rt32, R:$Rs32))] in
def vacuous_switched_off : I<"$Rd32 = sub($Rt32,$Rs32)", (outs R:$Rd32), (ins R:$Rt32, R:$Rs32)>;
