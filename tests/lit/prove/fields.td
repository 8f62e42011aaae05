// An operand's type cannot widen the machine's field, which for addasl has three bits.
// RUN: %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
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

// Not every field of six bits takes an extender, and an instruction has only one.
def build_pair : SDNode<"ISD::BUILD_PAIR", SDTypeProfile<1, 2, []>>;
def COMBINE : I<"$Rdd32 = combine(#$Ii,#$II)", (outs D:$Rdd32), (ins s32_0Imm:$Ii, s32_0Imm:$II)>;
def CLEAR : I<"$Pd4 = bitsclr($Rs32,#$Ii)", (outs P:$Pd4), (ins R:$Rs32, u32_0Imm:$Ii)>;
def UNMARKED : RI<"add", s32_0Imm> { bit isExtendable = false; }
def MARKED : RI<"add", s32_0Imm> { bit isExtendable = true; bits<3> opExtendable = 2; }
def refuted_two_extenders : Pat<(i64 (build_pair any:$l, any:$h)), (COMBINE imm:$h, imm:$l)>;
def refuted_no_extender : Pat<(i1 (seteq (and R:$a, any:$k), 0)), (CLEAR $a, imm:$k)>;
def proved_six_bits : Pat<(i1 (seteq (and R:$a, u6:$k), 0)), (CLEAR $a, imm:$k)>;
def refuted_unmarked : Pat<(add R:$a, any:$k), (UNMARKED $a, imm:$k)>;
def proved_marked : Pat<(add R:$a, any:$k), (MARKED $a, imm:$k)>;

// Frame lowering mends an offset, and no other immediate.
def AddrFI : ComplexPattern<i32, 1, "SelectAddrFI", [frameindex], []>;
def proved_frame_offset : Pat<(add AddrFI:$f, s20:$k), (ADDI20 AddrFI:$f, imm:$k)>;
def ANDI : RI<"and", s8_0Imm>;
def refuted_frame_mask : Pat<(and AddrFI:$f, s20:$k), (ANDI AddrFI:$f, imm:$k)>;

// A Pattern that is switched off is still counted.
let Pattern = [(set R:$Rd32, (null_frag R:$Rt32, R:$Rs32))] in
def vacuous_switched_off : I<"$Rd32 = sub($Rt32,$Rs32)", (outs R:$Rd32), (ins R:$Rt32, R:$Rs32)>;
