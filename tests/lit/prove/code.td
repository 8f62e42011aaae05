// C++ is read exactly, or not at all.
// RUN: %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
include "toy.td"

def spliced : PatLeaf<(i32 imm), [{ // all ones \
  return N->isAllOnes();
  return true; }]>;
def refuted_comment_splice : Pat<(and W:$a, spliced), (OR $a, $a)>;

class And<code text> : PatFrag<(ops node:$a, node:$b), (and node:$a, node:$b), text>;
class Sub<code text> : PatFrag<(ops node:$a, node:$b), (sub node:$a, node:$b), text>;
def tested : Sub<[{
  auto *C = dyn_cast<ConstantSDNode>(N->getOperand(1));
  return C && C->isZero();
}]>;
def untested : Sub<[{ return cast<ConstantSDNode>(N->getOperand(1))->isZero(); }]>;
def replaced : Sub<[{
  SDValue V = N->getOperand(1);
  bool Found = lookThrough(V);
  return isa<ConstantSDNode>(V) && cast<ConstantSDNode>(V)->isZero();
}]>;
def proved_constant : Pat<(tested W:$a, W:$b), (OR $a, $a)>;
def unknown_no_constant : Pat<(untested W:$a, W:$b), (OR $a, $a)>;
def unknown_by_reference : Pat<(replaced W:$a, W:$b), (OR $a, $a)>;

// A function is not the method of the same name.
def helper : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b), [{ return hasDisjoint(N); }]>;
def unknown_helper : Pat<(helper W:$a, W:$b), (ADD $a, $b)>;

// Two names may have one number.
def bound : And<[{ return N->getOpcode() == ISD::FIRST_LOGIC_OPCODE; }]>;
def other : And<[{ return N->getOpcode() == ISD::OR; }]>;
def unknown_bound : Pat<(bound W:$a, W:$b), (OR $a, $b)>;
def vacuous_other_opcode : Pat<(other W:$a, W:$b), (OR $a, $b)>;

// Signed overflow is undefined in a transform too.
def Negated : SDNodeXForm<imm, [{
  int V = N->getSExtValue();
  return CurDAG->getSignedTargetConstant(-V, SDLoc(N), MVT::i32);
}]>;
def small : ImmLeaf<i32, [{ return isInt<31>(Imm); }]>;
def unknown_overflow : Pat<(sub W:$a, imm:$k), (ADDI $a, (Negated $k))>;
def proved_no_overflow : Pat<(sub W:$a, small:$k), (ADDI $a, (Negated $k))>;

// A zero of another format equals no constant.
def FMOV : Op<(outs F:$d), (ins W:$a), (set F:$d, (bitconvert W:$a))>;
class Zero<string format> : PatLeaf<(f32 fpimm),
    "return N->isExactlyValue(APFloat::getZero(APFloat::"#format#"()));">;
def proved_zero : Pat<(Zero<"IEEEsingle">), (FMOV (MOVI 0))>;
def unknown_zero : Pat<(Zero<"IEEEdouble">), (FMOV (MOVI 1))>;
