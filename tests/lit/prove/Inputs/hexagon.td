// A few Hexagon instructions. Their syntax finds their meaning in the machine model.
include "llvm/Target/Target.td"

def R0 : Register<"r0">;
def lo : SubRegIndex<32>;
def hi : SubRegIndex<32, 32>;
def P : RegisterClass<"Hexagon", [i1], 32, (add R0)>;
def R : RegisterClass<"Hexagon", [i32, f32], 32, (add R0)>;
def D : RegisterClass<"Hexagon", [i64], 64, (add R0)>;
foreach name = ["u3_0Imm", "u5_0Imm", "s8_0Imm", "s32_0Imm", "s30_2Imm", "s31_1Imm"] in
  def name : Operand<i32>;

class I<string syntax, dag results, dag operands> : Instruction {
  let Namespace = "Hexagon";
  let AsmString = syntax;
  let OutOperandList = results;
  let InOperandList = operands;
}
class RR<string name> : I<"$Rd32 = "#name#"($Rs32,$Rt32)", (outs R:$Rd32), (ins R:$Rs32, R:$Rt32)>;
class RI<string name, Operand range>
    : I<"$Rd32 = "#name#"($Rs32,#$Ii)", (outs R:$Rd32), (ins R:$Rs32, range:$Ii)>;
class Test<string name> : I<"$Pd4 = "#name#"($Rs32,$Rt32)", (outs P:$Pd4), (ins R:$Rs32, R:$Rt32)>;
class Load<string name, Operand range>
    : I<"$Rd32 = "#name#"($Rs32+#$Ii)", (outs R:$Rd32), (ins R:$Rs32, range:$Ii)>;
class Store<string name, Operand range>
    : I<name#"($Rs32+#$Ii) = $Rt32", (outs), (ins R:$Rs32, range:$Ii, R:$Rt32)>;

def ADD : RR<"add">;
def AND : RR<"and">;
def OR : RR<"or">;
def XOR : RR<"xor">;
def MAX : RR<"max">;
def MAXU : RR<"maxu">;
def MPY : RR<"mpyi">;
def MPYH : RR<"mpy">;
def MPYUH : RR<"mpyu">;
def ASL : RR<"asl">;
def ASR : RR<"asr">;
def LSR : RR<"lsr">;
def SUB : I<"$Rd32 = sub($Rt32,$Rs32)", (outs R:$Rd32), (ins R:$Rt32, R:$Rs32)>;
def ADDI : RI<"add", s32_0Imm>;
def ASLI : RI<"asl", u5_0Imm>;
def ASRI : RI<"asr", u5_0Imm>;
def LSRI : RI<"lsr", u5_0Imm>;
def ADDASL : I<"$Rd32 = addasl($Rt32,$Rs32,#$Ii)", (outs R:$Rd32), (ins R:$Rt32, R:$Rs32, u3_0Imm:$Ii)>;
def ASLP : I<"$Rdd32 = asl($Rss32,$Rt32)", (outs D:$Rdd32), (ins D:$Rss32, R:$Rt32)>;
def GT : Test<"cmp.gt">;
def GTU : Test<"cmp.gtu">;
def FGT : Test<"sfcmp.gt">;
def FGE : Test<"sfcmp.ge">;
def MUX : I<"$Rd32 = mux($Pu4,$Rs32,$Rt32)", (outs R:$Rd32), (ins P:$Pu4, R:$Rs32, R:$Rt32)>;
def LDH : Load<"memh", s31_1Imm>;
def LDUH : Load<"memuh", s31_1Imm>;
def LDW : Load<"memw", s30_2Imm>;
def STH : Store<"memh", s31_1Imm>;
def STW : Store<"memw", s30_2Imm>;

def Pair : OutPatFrag<(ops node:$h, node:$l), (REG_SEQUENCE D, $h, hi, $l, lo)>;
def High : OutPatFrag<(ops node:$d), (EXTRACT_SUBREG $d, hi)>;
def Low : OutPatFrag<(ops node:$d), (EXTRACT_SUBREG $d, lo)>;

def u3 : ImmLeaf<i32, [{ return isUInt<3>(Imm); }]>;
def u4 : ImmLeaf<i32, [{ return isUInt<4>(Imm); }]>;
def u5 : ImmLeaf<i32, [{ return isUInt<5>(Imm); }]>;
def u6 : ImmLeaf<i32, [{ return isUInt<6>(Imm); }]>;
def pow2 : ImmLeaf<i32, [{ return isPowerOf2_32(Imm); }]>;
def pow2_or_zero : ImmLeaf<i32, [{ return (Imm & (Imm - 1)) == 0; }]>;
def any : ImmLeaf<i32, [{ return true; }]>;
def by2 : ImmLeaf<i32, [{ return isShiftedInt<31, 1>(Imm); }]>;
def by4 : ImmLeaf<i32, [{ return isShiftedInt<30, 2>(Imm); }]>;
def Log2 : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(Log2_32(N->getZExtValue()), SDLoc(N), MVT::i32);
}]>;
def Negated : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(int32_t(-N->getSExtValue()), SDLoc(N), MVT::i32);
}]>;
