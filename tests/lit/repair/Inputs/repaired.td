// One wrong rule, or one wrong class or fragment, for each kind of edit.
include "hexagon.td"

def ANDI : RI<"and", s32_0Imm>;
def SUBRI : I<"$Rd32 = sub(#$Ii,$Rs32)", (outs R:$Rd32), (ins s32_0Imm:$Ii, R:$Rs32)>;
def GTI : I<"$Pd4 = cmp.gt($Rs32,#$Ii)", (outs P:$Pd4), (ins R:$Rs32, s32_0Imm:$Ii)>;
def NOT : I<"$Pd4 = not($Ps4)", (outs P:$Pd4), (ins P:$Ps4)>;
def FMIN : RR<"sfmin">;
def HIGH_LOW : I<"$Rd32 = combine($Rt32.h,$Rs32.l)", (outs R:$Rd32), (ins R:$Rt32, R:$Rs32)>;

def scale : ImmLeaf<i32, [{ return isUInt<3>(Imm); }]>;
def Less1 : SDNodeXForm<imm, [{
  uint32_t V = N->getZExtValue();
  return CurDAG->getTargetConstant(V - 1, SDLoc(N), MVT::i32);
}]>;
def Opposite : SDNodeXForm<imm, [{
  uint32_t V = N->getZExtValue();
  return CurDAG->getTargetConstant(0 - V, SDLoc(N), MVT::i32);
}]>;

class Binary<SDNode op, I instruction> : Pat<(i32 (op R:$a, R:$b)), (instruction R:$a, R:$b)>;
def : Binary<add, ADD>;
def : Binary<and, AND>;
def : Binary<or, OR>;
def opcode : Binary<umax, MAXU>;
def : Pat<(i1 (setgt i32:$a, i32:$b)), (GT $a, $b)>;
def : Pat<(i1 (setge i32:$a, i32:$b)), (NOT (GT $b, $a))>;
def : Pat<(i1 (setogt f32:$a, f32:$b)), (FGT $a, $b)>;
def : Pat<(f32 (select P:$p, R:$a, R:$b)), (MUX $p, $a, $b)>;

multiclass Shift<SDNode op, I by_register, I by_constant> {
  def _r : Pat<(i32 (op R:$x, i32:$n)),
               (by_register $x, $n)>;
  def _i : Pat<(i32 (op R:$x, u5:$n)), (by_constant $x, imm:$n)>;
}
defm left : Shift<shl, ASL, ASLI>;
defm right : Shift<srl, LSR, LSRI>;

def Funnel : OutPatFrag<(ops node:$h, node:$l, node:$n), (High (ASLP (Pair $h, $l), (ANDI $n, 31)))>;
def rotate : Pat<(i32 (rotl R:$x, i32:$n)), (Funnel $x, $x, $n)>;
def funnel : Pat<(i32 (fshl R:$x, R:$y, i32:$n)), (Funnel $x, $y, $n)>;

def constant : Pat<(i32 (ineg R:$x)), (SUBRI 0, $x)>;
def transform : Pat<(i32 (sub R:$x, any:$k)), (ADDI $x, (Opposite $k))>;
def predicate : Pat<(i32 (add R:$a, (shl R:$b, scale:$k))), (ADDASL $a, $b, imm:$k)>;

def any_notMin: PatLeaf<(any), [{
  int64_t V = N->getSExtValue();
  return V != INT32_MIN;
}]>;

// The least constant has none below it.
let AddedComplexity = 10 in
def wraps : Pat<(i1 (setge i32:$a, any_notMin:$k)), (GTI $a, (Less1 $k))>;

def mask : Pat<(i32 (or (and R:$a, -65536), (and R:$b, 0xffff))), (HIGH_LOW $a, $b)>;
def unordered : Pat<(f32 (select (i1 (setult f32:$a, f32:$b)), R:$x, R:$y)),
                    (MUX (FGE $a, $b), $y, $x)>;

def select_nnan_nsz: PatFrag<(ops node:$a, node:$b, node:$c),
  (select node:$a, node:$b, node:$c), [{
  SDNodeFlags Flags = N->getFlags();
  return Flags.hasNoNaNs() && Flags.hasNoSignedZeros();
}]>;

def minimum : Pat<(f32 (select_nnan_nsz (i1 (setogt f32:$a, f32:$b)), f32:$b, f32:$a)), (FMIN $a, $b)>;

def uncovered : Pat<(i32 (udiv R:$a, R:$b)), (MPY $a, $b)>;
