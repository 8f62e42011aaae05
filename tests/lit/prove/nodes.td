// What DAG nodes leave open, and what they do not.
// RUN: %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
include "toy.td"

def ROTL : Binary<rotl>;
def ZEXT : Unary<zext, X, W>;
def SEXT : Unary<sext, X, W>;
def AEXT : Unary<anyext, X, W>;
def SHL_WRAPS : Op<(outs W:$d), (ins W:$a, W:$b), (set W:$d, (shl W:$a, (and W:$b, 31)))>;
def PAIR : Op<(outs X:$d), (ins W:$l, W:$h),
    (set X:$d, (or (i64 (zext W:$l)), (shl (i64 (zext W:$h)), (i32 32))))>;

def proved_shift_may_wrap : Pat<(shl W:$a, W:$b), (SHL_WRAPS $a, $b)>;
def unknown_shift_must_wrap : Pat<(shl W:$a, (and W:$b, 31)), (SHL $a, $b)>;
def unknown_rotate_by_zero : Pat<(rotl W:$a, W:$b), (OR (SHL $a, $b), (SRL $a, (SUB (MOVI 32), $b)))>;
def proved_rotate_back : Pat<(rotr W:$a, W:$b), (ROTL $a, (SUB (MOVI 0), $b))>;
def proved_any_as_zero : Pat<(i64 (anyext W:$a)), (ZEXT $a)>;
def proved_any_as_sign : Pat<(i64 (anyext W:$a)), (SEXT $a)>;
def proved_any_as_copy : Pat<(i64 (anyext W:$a)), (PAIR $a, $a)>;
def unknown_zero_as_any : Pat<(i64 (zext W:$a)), (AEXT $a)>;
def proved_undef_is_anything : Pat<(i32 (undef)), (MOVI 7)>;
def refuted_zero_is_not_undef : Pat<(i32 0), (IMPLICIT_DEF)>;

def DIV : Binary<udiv>;
def MUL : Binary<mul>;
def proved_remainder : Pat<(urem W:$a, W:$b), (SUB $a, (MUL (DIV $a, $b), $b))>;
def unknown_adds_a_division : Pat<(and W:$a, W:$b), (ADD (AND $a, $b), (ANDI (DIV $a, $b), 0))>;
def vacuous_divides_by_zero : Pat<(udiv W:$a, 0), (MOVI 0)>;

// Condition codes.
def NOT : Unary<not, P, P>;
def OLT : Binary<setolt, P, F>;
def ULT : Binary<setult, P, F>;
def LESS : Binary<setlt, P, W>;
def proved_ogt : Pat<(i1 (setogt F:$a, F:$b)), (OLT $b, $a)>;
def proved_uge : Pat<(i1 (setuge F:$a, F:$b)), (NOT (OLT $a, $b))>;
def refuted_oge : Pat<(i1 (setoge F:$a, F:$b)), (NOT (OLT $a, $b))>;
def proved_lt_either_on_nan : Pat<(i1 (setlt F:$a, F:$b)), (ULT $a, $b)>;
def refuted_ult_as_olt : Pat<(i1 (setult F:$a, F:$b)), (OLT $a, $b)>;
def refuted_unsigned_as_signed : Pat<(i1 (setult W:$a, W:$b)), (LESS $a, $b)>;
def vacuous_ordered_integers : Pat<(i1 (setolt W:$a, W:$b)), (LESS $a, $b)>;
def unknown_booleans : Pat<(i32 (setlt W:$a, 0)), (SRLI $a, 31)>;

// A NaN's payload is free, and the sign of zero is not.
def FADD : Binary<fadd, F>;
def FSUB : Binary<fsub, F>;
def FNEG : Unary<fneg, F, F>;
def proved_float_sum : Pat<(fadd F:$a, F:$b), (FADD $b, $a)>;
def proved_float_chain : Pat<(fadd (fsub (fadd F:$a, F:$b), F:$c), F:$a), (FADD $a, (FSUB (FADD $b, $a), $c))>;
def refuted_float_regrouped : Pat<(fadd (fadd F:$a, F:$b), F:$c), (FADD $a, (FADD $b, $c))>;
def refuted_sign_of_zero : Pat<(fsub F:$a, F:$b), (FNEG (FSUB $b, $a))>;

// Lanes.
def VADD : Binary<add, V>;
def TO_WORD : Unary<bitconvert, W, V>;
def TO_LANES : Unary<bitconvert, V, W>;
def proved_lanes_xor : Pat<(xor V:$a, V:$b), (TO_LANES (XOR (TO_WORD $a), (TO_WORD $b)))>;
def refuted_carry_crosses_lanes : Pat<(add V:$a, V:$b), (TO_LANES (ADD (TO_WORD $a), (TO_WORD $b)))>;

// Conditions on uses can go both ways; other C++ that is not read decides nothing.
def lone_add : PatFrag<(ops node:$a, node:$b), (add node:$a, node:$b), [{ return N->hasOneUse(); }]>;
def odd_add : PatFrag<(ops node:$a, node:$b), (add node:$a, node:$b), [{ return mystery(N); }]>;
def disjoint_or : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b),
    [{ return N->getFlags().hasDisjoint(); }]>;
def sum_or_xor : PatFrags<(ops node:$a, node:$b), [(add node:$a, node:$b), (xor node:$a, node:$b)]>;
def refuted_one_use : Pat<(lone_add W:$a, W:$b), (SUB $a, $b)>;
def unknown_mystery : Pat<(odd_add W:$a, W:$b), (SUB $a, $b)>;
def proved_mystery : Pat<(odd_add W:$a, W:$b), (ADD $b, $a)>;
def proved_flag : Pat<(disjoint_or W:$a, W:$b), (ADD $a, $b)>;
def refuted_second_alternative : Pat<(sum_or_xor W:$a, W:$b), (ADD $a, $b)>;
def proved_one_name_twice : Pat<(add W:$a, W:$a), (SHLI $a, 1)>;
def HasThing : Predicate<"Subtarget->hasThing()">;
def LacksThing : Predicate<"!Subtarget->hasThing()">;
def refuted_on_a_subtarget : Pat<(add W:$a, W:$b), (SUB $a, $b)>, Requires<[HasThing]>;
def vacuous_on_no_subtarget : Pat<(add W:$a, W:$b), (SUB $a, $b)>, Requires<[HasThing, LacksThing]>;
def NEWADD : Binary<add>, Requires<[HasThing]>;
def HasBoth : Predicate<"Subtarget->hasThing() && Subtarget->hasOther()">;
def proved_where_it_exists : Pat<(add W:$a, W:$b), (NEWADD $b, $a)>, Requires<[HasBoth]>;
def refuted_where_it_does_not : Pat<(add W:$a, W:$b), (NEWADD $b, $a)>;
def refuted_where_it_cannot : Pat<(add W:$a, W:$b), (NEWADD $b, $a)>, Requires<[LacksThing]>;
def HasNewer : Predicate<"Subtarget->hasNewerThing()">;
def unknown_where_it_may : Pat<(add W:$a, W:$b), (NEWADD $b, $a)>, Requires<[HasNewer]>;

// What has no model is named, and never taken for a fault.
def whirl : SDNode<"ToyISD::WHIRL", SDTIntBinOp>;
def WHIRL : Binary<whirl>;
def BARE : Instruction { let OutOperandList = (outs W:$d); let InOperandList = (ins W:$a); }
def proved_same_unknown_node : Pat<(whirl (add W:$a, 0), W:$b), (WHIRL $a, $b)>;
def unsupported_unknown_node : Pat<(whirl W:$a, W:$b), (WHIRL $b, $a)>;
def unsupported_no_pattern : Pat<(ctpop W:$a), (BARE $a)>;

// An instruction's own predicate bounds what is known of it.
def small : ImmLeaf<i32, [{ return isUInt<4>(Imm); }]>;
def larger : ImmLeaf<i32, [{ return isUInt<5>(Imm); }]>;
def HighHalf : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getZExtValue() >> 16, SDLoc(N), MVT::i32);
}]>;
def LowHalf : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getZExtValue() & 0xffff, SDLoc(N), MVT::i32);
}]>;
def high : ImmLeaf<i32, [{ return (Imm & 0xffff) == 0; }], HighHalf>;
def ADD4 : Op<(outs W:$d), (ins W:$a, i32imm:$k), (set W:$d, (add W:$a, small:$k))>;
def MOVHI : Op<(outs W:$d), (ins i32imm:$k), (set W:$d, high:$k)>;
def unknown_too_large : Pat<(add W:$a, larger:$k), (ADD4 $a, imm:$k)>;
def unknown_behind_transform : Pat<(i32 imm:$k), (ADDI (MOVHI (HighHalf $k)), (LowHalf $k))>;
