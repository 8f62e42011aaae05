// Rules that look right, or look as if they match nothing.
// RUN: %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
include "toy.td"

// To put the constant in a register takes this very rule.
def unsupported_itself : Pat<(i32 imm:$k), (OR $k, $k)>;
def unsupported_half_itself : Pat<(i32 imm:$k), (OR (MOVI imm:$k), $k)>;
def proved_moved : Pat<(i32 imm:$k), (OR (MOVI imm:$k), (MOVI 0))>;
def proved_other_constant : Pat<(add W:$a, imm:$k), (ADD $a, $k)>;

// Two shuffles of the same vectors may have different masks.
def ZEROS : Op<(outs V:$d), (ins), (set V:$d, immAllZerosV)>;
def unsupported_masks
    : Pat<(v2i16 (sub (vector_shuffle V:$a, V:$b), (vector_shuffle V:$a, V:$b))), (ZEROS)>;

// A memory type that only C++ names.
class LoadOf<string type> : PatFrag<(ops node:$p), (extload node:$p),
    "return cast<LoadSDNode>(N)->getMemoryVT() == MVT::"#type#";">;
def LDH : Op<(outs W:$d), (ins W:$p), (set W:$d, (zextloadi16 W:$p))>;
def LDF : Op<(outs F:$d), (ins W:$p), (set F:$d, (load W:$p))>;
def proved_half : Pat<(i32 (LoadOf<"i16"> W:$p)), (LDH $p)>;
def refuted_byte : Pat<(i32 (LoadOf<"i8"> W:$p)), (LDH $p)>;
def unsupported_nibble : Pat<(i32 (LoadOf<"i4"> W:$p)), (LDH $p)>;
def unsupported_brain : Pat<(f32 (LoadOf<"bf16"> W:$p)), (LDF $p)>;

// The negation of -128 fits no signed byte, and cut to one it is -128 again.
class Immediate<string value> : SDNodeXForm<imm,
    "return CurDAG->getTargetConstant("#value#", SDLoc(N), MVT::i32);">;
def Negated : Immediate<"-N->getSExtValue()">;
def NegatedByte : Immediate<"(int8_t)-N->getSExtValue()">;
def s8 : Operand<i32>, ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;
def s7 : ImmLeaf<i32, [{ return isInt<7>(Imm); }]>;
def ADD8 : Op<(outs W:$d), (ins W:$a, s8:$k), (set W:$d, (add W:$a, s8:$k))>;
def refuted_negated : Pat<(sub W:$a, s8:$k), (ADD8 $a, (Negated $k))>;
def refuted_negated_byte : Pat<(sub W:$a, s8:$k), (ADD8 $a, (NegatedByte $k))>;
def proved_negated : Pat<(sub W:$a, s7:$k), (ADD8 $a, (Negated $k))>;
