// The native backend's selection rules for Hexagon. `backstop prove` proves each of them.
// Of the rules that match, the one with the largest source wins, and then the shortest result.
include "hexagon/Instructions.td"

def HasV60 : Predicate<"hasV60Ops()">;
def HasV66 : Predicate<"hasV66Ops()">;
def IsPic : Predicate<"isPositionIndependent()">;
class Needs<Predicate p> { list<Predicate> Predicates = [p]; }

def build_pair : SDNode<"ISD::BUILD_PAIR", SDTypeProfile<1, 2, [SDTCisSameAs<1, 2>]>>;
def CallType : SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>;
def call : SDNode<"HexagonISD::CALL", CallType, [SDNPHasChain, SDNPVariadic]>;
def tail_call : SDNode<"HexagonISD::TC_RETURN", CallType, [SDNPHasChain, SDNPVariadic]>;

// A number or a symbol, and a frame slot.
def AnyImm : ComplexPattern<i32, 1, "SelectAnyImm", [], []>;
def Slot : ComplexPattern<i32, 1, "SelectAddrFI", [frameindex], []>;

class Imm<code test> : ImmLeaf<i32, "return "#test#";">;
def s8 : Imm<"isInt<8>(Imm)">;
def u2 : Imm<"isUInt<2>(Imm)">;
def u3 : Imm<"isUInt<3>(Imm)">;
def u5 : Imm<"isUInt<5>(Imm)">;
def u6 : Imm<"isUInt<6>(Imm)">;
def one_bit : Imm<"isPowerOf2_32(Imm)">;
def low_mask : Imm<"Imm > 0 && isMask_32(Imm)">;
class Offset<int log> : Imm<"isShiftedUInt<6, "#log#">(Imm)">;
class Step<int log> : Imm<"isShiftedInt<4, "#log#">(Imm)">;
def small_high : ImmLeaf<i64, [{ return isInt<8>(Imm >> 32); }]>;
def small_low : ImmLeaf<i64, [{ return isInt<8>((int32_t)Imm); }]>;
def unsigned_word : ImmLeaf<i64, [{ return isUInt<32>(Imm); }]>;

class Form<code value> : SDNodeXForm<imm,
    "uint64_t V = N->getSExtValue(); return CurDAG->getTargetConstant(uint32_t("#value#
    "), SDLoc(N), MVT::i32);">;
def LowWord : Form<"V">;
def HighWord : Form<"V >> 32">;
def Log2 : Form<"Log2_32(V)">;
def MaskWidth : Form<"Log2_32(V) + 1">;
def FourBytes : Form<"(V & 0xff) * 0x01010101">;
def TwoHalves : Form<"(V & 0xffff) * 0x10001">;

def Low : OutPatFrag<(ops node:$x), (i32 (EXTRACT_SUBREG $x, low))>;
def High : OutPatFrag<(ops node:$x), (i32 (EXTRACT_SUBREG $x, high))>;
def Zext : OutPatFrag<(ops node:$x), (COMBINE_IR 0, $x)>;

class Unary<SDPatternOperator op, ValueType to, ValueType from, Inst I>
    : Pat<(to (op from:$a)), (I $a)>;
class Binary<SDPatternOperator op, ValueType t, Inst I> : Pat<(t (op t:$a, t:$b)), (I $a, $b)>;
class WithImm<SDPatternOperator op, Inst I> : Pat<(op i32:$a, (i32 imm:$k)), (I $a, imm:$k)>;

//===--- Constants and addresses ---===//

def constant : Pat<(i32 AnyImm:$k), (SET AnyImm:$k)>;
def slot_address : Pat<(i32 Slot:$s), (ADD_I Slot:$s, 0)>;
def constant_i1 : Pat<(i1 imm:$k), (TO_PRED (SET (LowWord imm:$k)))>;
def constant_small_low : Pat<(i64 small_low:$k), (COMBINE_HIGH (HighWord $k), (LowWord $k))>;
def constant_small_high : Pat<(i64 small_high:$k), (COMBINE_LOW (HighWord $k), (LowWord $k))>;
// Other code loads such a constant from the pool.
def constant_i64 : Pat<(i64 imm:$k), (COMBINE_IR (HighWord $k), (SET (LowWord $k)))>, Needs<IsPic>;

//===--- Integers ---===//

foreach op = ["add", "sub", "and", "or", "xor"] in {
  def op#_i32 : Binary<!cast<SDNode>(op), i32, !cast<Inst>(!toupper(op))>;
  def op#_i64 : Binary<!cast<SDNode>(op), i64, !cast<Inst>(!toupper(op)#"_PAIR")>;
}
foreach op = [["smin", "MIN"], ["smax", "MAX"], ["umin", "MINU"], ["umax", "MAXU"]] in {
  def op[0]#_i32 : Binary<!cast<SDNode>(op[0]), i32, !cast<Inst>(op[1])>;
  def op[0]#_i64 : Binary<!cast<SDNode>(op[0]), i64, !cast<Inst>(op[1]#"_PAIR")>;
}
def add_imm : Pat<(add i32:$a, AnyImm:$k), (ADD_I $a, AnyImm:$k)>;
def sub_from_imm : Pat<(sub (i32 imm:$k), i32:$a), (SUB_I imm:$k, $a)>;
def and_imm : WithImm<and, AND_I>;
def or_imm : WithImm<or, OR_I>;
def not_i32 : Pat<(not i32:$a), (SUB_I -1, $a)>;
def not_i64 : Pat<(not i64:$a), (NOT_PAIR $a)>;
def neg_i64 : Pat<(ineg i64:$a), (NEG_PAIR $a)>;
def and_not_i32 : Pat<(and i32:$a, (not i32:$b)), (AND_NOT $a, $b)>;
def or_not_i32 : Pat<(or i32:$a, (not i32:$b)), (OR_NOT $a, $b)>;
def and_not_i64 : Pat<(and i64:$a, (not i64:$b)), (AND_NOT_PAIR $a, $b)>;
def add_three : Pat<(add (add i32:$a, i32:$b), i32:$c), (ADD_ADD $a, $b, $c)> { let AddedComplexity = -1; }
def xor_three : Pat<(xor (xor i32:$a, i32:$b), i32:$c), (XOR_XOR $a, $b, $c)>;
def abs_i32 : Unary<abs, i32, i32, ABS>;
def abs_i64 : Unary<abs, i64, i64, ABS_PAIR>;
def add_saturating : Binary<saddsat, i32, ADD_SAT>;
def sub_saturating : Binary<ssubsat, i32, SUB_SAT>;

def mul_i32 : Binary<mul, i32, MPYI>;
def mul_imm : WithImm<mul, MPYI_I>;
def mul_add : Pat<(add i32:$c, (mul i32:$a, i32:$b)), (ADD_MPYI $c, $a, $b)>;
def mul_imm_add : Pat<(add i32:$c, (mul i32:$a, (i32 imm:$k))), (ADD_MPYI_I $c, $a, imm:$k)>;
def mul_high_signed : Binary<mulhs, i32, MPY_HIGH>;
def mul_high_unsigned : Binary<mulhu, i32, MPYU_HIGH>;
def mul_widening_signed : Pat<(i64 (mul (sext i32:$a), (sext i32:$b))), (MPY $a, $b)>;
def mul_widening_unsigned : Pat<(i64 (mul (zext i32:$a), (zext i32:$b))), (MPYU $a, $b)>;
def mul_widening_imm : Pat<(i64 (mul (zext i32:$a), unsigned_word:$k)), (MPYU $a, (SET (LowWord $k)))>;
def mul_i64 : Pat<(mul i64:$a, i64:$b),
    (ADD_MPYU (COMBINE_RI (ADD_MPYI (MPYI (Low $a), (High $b)), (High $a), (Low $b)), 0),
              (Low $a), (Low $b))>;
def mul_add_i64 : Pat<(add i64:$c, (mul i64:$a, i64:$b)),
    (ADD_MPYU (COMBINE (ADD_MPYI (ADD_MPYI (High $c), (Low $a), (High $b)), (High $a), (Low $b)), (Low $c)),
              (Low $a), (Low $b))>;
def mul_widening_add : Pat<(add i64:$c, (mul (zext i32:$a), (zext i32:$b))), (ADD_MPYU $c, $a, $b)>;

foreach op = [["shl", "ASL"], ["srl", "LSR"], ["sra", "ASR"]] in {
  defvar node = !cast<SDNode>(op[0]);
  def op[0]#_i32 : Binary<node, i32, !cast<Inst>(op[1])>;
  def op[0]#_i64 : Pat<(node i64:$a, i32:$n), (!cast<Inst>(op[1]#"_PAIR") $a, $n)>;
  def op[0]#_i32_imm : Pat<(node i32:$a, u5:$n), (!cast<Inst>(op[1]#"_I") $a, imm:$n)>;
  def op[0]#_i64_imm : Pat<(node i64:$a, u6:$n), (!cast<Inst>(op[1]#"_PAIR_I") $a, imm:$n)>;
  def op[0]#_v4i16 : Pat<(node v4i16:$a, (v4i16 (splat_vector i32:$n))), (!cast<Inst>("V"#op[1]#"H") $a, $n)>;
  def op[0]#_v2i32 : Pat<(node v2i32:$a, (v2i32 (splat_vector i32:$n))), (!cast<Inst>("V"#op[1]#"W") $a, $n)>;
}
foreach op = [["shl", "_ASL"], ["srl", "_LSR"]] in {
  foreach outer = ["add", "or", "xor"] in {
    defvar name = !toupper(outer)#op[1];
    def outer#_#op[0]#_i32 : Pat<(!cast<SDNode>(outer) i32:$b, (!cast<SDNode>(op[0]) i32:$a, u5:$n)),
                                (!cast<Inst>(name) $b, $a, imm:$n)>;
    def outer#_#op[0]#_i64 : Pat<(!cast<SDNode>(outer) i64:$b, (!cast<SDNode>(op[0]) i64:$a, u6:$n)),
                                (!cast<Inst>(name#"_PAIR") $b, $a, imm:$n)>;
  }
}
let AddedComplexity = 1 in
def add_scaled : Pat<(add i32:$b, (shl i32:$a, u3:$n)), (ADD_SHIFTED $b, $a, imm:$n)>;
def rotate_i32 : Pat<(rotl i32:$a, u5:$n), (ROL $a, imm:$n)>, Needs<HasV60>;
def rotate_i64 : Pat<(rotl i64:$a, u6:$n), (ROL_PAIR $a, imm:$n)>, Needs<HasV60>;
def bit_field : Pat<(and (srl i32:$a, u5:$n), low_mask:$m), (EXTRACTU $a, (MaskWidth $m), imm:$n)>;

def leading_zeros : Unary<ctlz, i32, i32, CL0>;
def trailing_zeros : Unary<cttz, i32, i32, CT0>;
def count_ones_i32 : Pat<(ctpop i32:$a), (POPCOUNT (Zext $a))>;
def count_ones_i64 : Pat<(ctpop i64:$a), (Zext (POPCOUNT $a))>;
def reverse_bytes : Unary<bswap, i32, i32, SWIZ>;
def reverse_bits_i32 : Unary<bitreverse, i32, i32, BREV>;
def reverse_bits_i64 : Unary<bitreverse, i64, i64, BREV_PAIR>;

def sext_byte : Pat<(sext_inreg i32:$a, i8), (SXTB $a)>;
def sext_half : Pat<(sext_inreg i32:$a, i16), (SXTH $a)>;
def sext_bit : Pat<(sext_inreg i32:$a, i1), (SUB_I 0, (AND_I $a, 1))>;
def zext_half : Pat<(and i32:$a, 0xffff), (ZXTH $a)>;
def sext_word : Unary<sext, i64, i32, SXTW>;
def zext_word : Pat<(i64 (zext i32:$a)), (Zext $a)>;
def low_word : Pat<(i32 (trunc i64:$a)), (Low $a)>;
def high_word : Pat<(i32 (trunc (srl i64:$a, (i32 32)))), (High $a)>;
def pair : Pat<(i64 (build_pair i32:$l, i32:$h)), (COMBINE $h, $l)>;

//===--- Comparisons, predicates and choices ---===//

foreach op = [["eq", "EQ"], ["ne", "NOT_EQ"], ["gt", "GT"], ["le", "NOT_GT"], ["ugt", "GTU"], ["ule", "NOT_GTU"]] in {
  defvar test = !cast<PatFrag>("set"#op[0]);
  def op[0]#_i32 : Pat<(i1 (test i32:$a, i32:$b)), (!cast<Inst>(op[1]) $a, $b)>;
  def op[0]#_imm : Pat<(i1 (test i32:$a, (i32 imm:$k))), (!cast<Inst>(op[1]#"_I") $a, imm:$k)>;
}
def lt_i32 : Pat<(i1 (setlt i32:$a, i32:$b)), (GT $b, $a)>;
def ge_i32 : Pat<(i1 (setge i32:$a, i32:$b)), (NOT_GT $b, $a)>;
def uge_i32 : Pat<(i1 (setuge i32:$a, i32:$b)), (NOT_GTU $b, $a)>;
foreach op = [["eq", "EQ", "VZ"], ["gt", "GT", "VS"], ["ugt", "GTU", "VZ"]] in {
  defvar test = !cast<PatFrag>("set"#op[0]);
  defvar halves = !cast<Inst>("V"#op[1]#"H");
  defvar words = !cast<Inst>("V"#op[1]#"W");
  defvar to_halves = !cast<Inst>(op[2]#"XTBH");
  defvar to_words = !cast<Inst>(op[2]#"XTHW");
  def op[0]#_i64 : Pat<(i1 (test i64:$a, i64:$b)), (!cast<Inst>(op[1]#"_PAIR") $a, $b)>;
  def op[0]#_v8i8 : Pat<(v8i1 (test v8i8:$a, v8i8:$b)), (!cast<Inst>("V"#op[1]#"B") $a, $b)>;
  def op[0]#_v4i16 : Pat<(v4i1 (test v4i16:$a, v4i16:$b)), (halves $a, $b)>;
  def op[0]#_v2i32 : Pat<(v2i1 (test v2i32:$a, v2i32:$b)), (words $a, $b)>;
  def op[0]#_v4i8 : Pat<(v4i1 (test v4i8:$a, v4i8:$b)), (halves (to_halves $a), (to_halves $b))>;
  def op[0]#_v2i16 : Pat<(v2i1 (test v2i16:$a, v2i16:$b)), (words (to_words $a), (to_words $b))>;
}
def bits_clear : Pat<(i1 (seteq (and i32:$a, u6:$m), (i32 0))), (BITSCLR $a, imm:$m)>;
def bit_set : Pat<(i1 (setne (and i32:$a, one_bit:$m), (i32 0))), (TSTBIT $a, (Log2 $m))>;

// These serve i1, and each vector of i1.
def and_predicates : Pat<(and PredRegs:$a, PredRegs:$b), (AND_PRED $a, $b)>;
def or_predicates : Pat<(or PredRegs:$a, PredRegs:$b), (OR_PRED $a, $b)>;
def xor_predicates : Pat<(xor PredRegs:$a, PredRegs:$b), (XOR_PRED $a, $b)>;
def not_i1 : Pat<(not i1:$a), (NOT_PRED $a)>;
def and_not_i1 : Pat<(and i1:$a, (not i1:$b)), (AND_NOT_PRED $a, $b)>;
foreach t = [v2i1, v4i1, v8i1] in {
  def true_#t : Pat<(t immAllOnesV), (TO_PRED (SET -1))>;
  def false_#t : Pat<(t immAllZerosV), (TO_PRED (SET 0))>;
}
def low_bit_i32 : Pat<(i1 (trunc i32:$a)), (TSTBIT $a, 0)>;
def low_bit_i64 : Pat<(i1 (trunc i64:$a)), (TSTBIT (Low $a), 0)>;
def zext_i1_i32 : Pat<(i32 (zext i1:$p)), (MUX_II $p, 1, 0)>;
def sext_i1_i32 : Pat<(i32 (sext i1:$p)), (MUX_II $p, -1, 0)>;
def zext_i1_i64 : Pat<(i64 (zext i1:$p)), (Zext (MUX_II $p, 1, 0))>;
def sext_i1_i64 : Pat<(i64 (sext i1:$p)), (SXTW (MUX_II $p, -1, 0))>;

def select_i32 : Pat<(select i1:$p, i32:$a, i32:$b), (MUX $p, $a, $b)>;
def select_else_imm : Pat<(select i1:$p, i32:$a, (i32 imm:$k)), (MUX_RI $p, $a, imm:$k)>;
def select_then_imm : Pat<(select i1:$p, (i32 imm:$k), i32:$b), (MUX_IR $p, imm:$k, $b)>;
def select_imms : Pat<(select i1:$p, (i32 imm:$k), s8:$j), (MUX_II $p, imm:$k, imm:$j)>;
def select_i64 : Pat<(select i1:$p, i64:$a, i64:$b),
    (COMBINE (MUX $p, (High $a), (High $b)), (MUX $p, (Low $a), (Low $b)))>;
def select_v8i8 : Pat<(vselect v8i1:$p, v8i8:$a, v8i8:$b), (VMUX $p, $a, $b)>;
def select_v4i16 : Pat<(vselect v4i1:$p, v4i16:$a, v4i16:$b), (VMUX $p, $a, $b)>;
def select_v2i32 : Pat<(vselect v2i1:$p, v2i32:$a, v2i32:$b), (VMUX $p, $a, $b)>;
def select_v4i8 : Pat<(vselect v4i1:$p, v4i8:$a, v4i8:$b), (VTRUNEHB (VMUX $p, (VZXTBH $a), (VZXTBH $b)))>;

//===--- Short vectors ---===//

foreach op = ["add", "sub"] in {
  defvar node = !cast<SDNode>(op);
  defvar bytes = !cast<Inst>("V"#!toupper(op)#"UB");
  def op#_v8i8 : Binary<node, v8i8, bytes>;
  def op#_v4i16 : Binary<node, v4i16, !cast<Inst>("V"#!toupper(op)#"H")>;
  def op#_v2i32 : Binary<node, v2i32, !cast<Inst>("V"#!toupper(op)#"W")>;
  def op#_v2i16 : Binary<node, v2i16, !cast<Inst>("V"#!toupper(op)#"H_WORD")>;
  def op#_v4i8 : Pat<(node v4i8:$a, v4i8:$b), (EXTRACT_SUBREG (i64 (bytes (Zext $a), (Zext $b))), low)>;
}
foreach op = ["and", "or", "xor"] in {
  foreach t = [v4i8, v2i16] in
    def op#_#t : Binary<!cast<SDNode>(op), t, !cast<Inst>(!toupper(op))>;
  foreach t = [v8i8, v4i16, v2i32] in
    def op#_#t : Binary<!cast<SDNode>(op), t, !cast<Inst>(!toupper(op)#"_PAIR")>;
}
def splat_v4i8 : Pat<(v4i8 (splat_vector i32:$a)), (VSPLATB $a)>;
def splat_v2i16 : Pat<(v2i16 (splat_vector i32:$a)), (COMBINE_LL $a, $a)>;
def splat_v8i8 : Pat<(v8i8 (splat_vector i32:$a)), (COMBINE (VSPLATB $a), (VSPLATB $a))>;
def splat_v4i16 : Pat<(v4i16 (splat_vector i32:$a)), (VSPLATH $a)>;
def splat_v2i32 : Pat<(v2i32 (splat_vector i32:$a)), (COMBINE $a, $a)>;
def splat_v4i8_imm : Pat<(v4i8 (splat_vector (i32 imm:$k))), (SET (FourBytes $k))>;
def splat_v2i16_imm : Pat<(v2i16 (splat_vector (i32 imm:$k))), (SET (TwoHalves $k))>;
def splat_v2i32_imm : Pat<(v2i32 (splat_vector s8:$k)), (COMBINE_HIGH imm:$k, imm:$k)>;
def sext_v4i8 : Unary<sext, v4i16, v4i8, VSXTBH>;
def zext_v4i8 : Unary<zext, v4i16, v4i8, VZXTBH>;
def sext_v2i16 : Unary<sext, v2i32, v2i16, VSXTHW>;
def zext_v2i16 : Unary<zext, v2i32, v2i16, VZXTHW>;
def trunc_v4i16 : Unary<trunc, v4i8, v4i16, VTRUNEHB>;
def trunc_v2i32 : Pat<(v2i16 (trunc v2i32:$a)), (COMBINE_LL (High $a), (Low $a))>;

//===--- Floats ---===//

def fadd_f32 : Binary<fadd, f32, SFADD>;
def fsub_f32 : Binary<fsub, f32, SFSUB>;
def fmul_f32 : Binary<fmul, f32, SFMPY>;
def fma_f32 : Pat<(fma f32:$a, f32:$b, f32:$c), (SFFMA $c, $a, $b)>;
def fadd_f64 : Binary<fadd, f64, DFADD>, Needs<HasV66>;
def fsub_f64 : Binary<fsub, f64, DFSUB>, Needs<HasV66>;
def f32_to_f64 : Unary<fpextend, f64, f32, SF2DF>;
def f64_to_f32 : Unary<fpround, f32, f64, DF2SF>;
foreach f = [["f32", "SF"], ["f64", "DF"]] in {
  defvar real = !cast<ValueType>(f[0]);
  foreach op = [["oeq", "EQ"], ["ogt", "GT"], ["oge", "GE"], ["uo", "UO"]] in
    def op[0]#_#f[0] : Pat<(i1 (!cast<PatFrag>("set"#op[0]) real:$a, real:$b)), (!cast<Inst>(f[1]#op[1]) $a, $b)>;
  foreach i = [["32", "W"], ["64", "D"]] in {
    defvar whole = !cast<ValueType>("i"#i[0]);
    def "i"#i[0]#_to_#f[0] : Unary<sint_to_fp, real, whole, !cast<Inst>(i[1]#"2"#f[1])>;
    def "u"#i[0]#_to_#f[0] : Unary<uint_to_fp, real, whole, !cast<Inst>("U"#i[1]#"2"#f[1])>;
    def f[0]#_to_i#i[0] : Unary<fp_to_sint, whole, real, !cast<Inst>(f[1]#"2"#i[1])>;
    def f[0]#_to_u#i[0] : Unary<fp_to_uint, whole, real, !cast<Inst>(f[1]#"2U"#i[1])>;
  }
}

//===--- Loads and stores ---===//

class Either<SDPatternOperator x, SDPatternOperator y> : PatFrags<(ops node:$p), [(x $p), (y $p)]>;
class Loaded<ValueType t, SDPatternOperator op> : PatFrag<(ops node:$p), (t (op $p))>;
def unsigned_bit : Either<zextloadi1, extloadi1>;
def unsigned_byte : Either<zextloadi8, extloadi8>;
def unsigned_half : Either<zextloadi16, extloadi16>;
def unsigned_whole : Either<zextloadi32, extloadi32>;

multiclass Loads<SDPatternOperator op, string I> {
  def "" : Pat<(op i32:$p), (!cast<Inst>(I) $p, 0)>;
  def _offset : Pat<(op (add i32:$p, AnyImm:$o)), (!cast<Inst>(I) $p, AnyImm:$o)>;
  def _absolute : Pat<(op AnyImm:$o), (!cast<Inst>(I#"_ABSOLUTE") AnyImm:$o)>;
  def _sum : Pat<(op (add i32:$p, i32:$i)), (!cast<Inst>(I#"_INDEXED") $p, $i, 0)>;
  def _indexed : Pat<(op (add i32:$p, (shl i32:$i, u2:$n))), (!cast<Inst>(I#"_INDEXED") $p, $i, imm:$n)>;
  def _scaled : Pat<(op (add (shl i32:$i, u2:$n), AnyImm:$o)), (!cast<Inst>(I#"_SCALED") $i, imm:$n, AnyImm:$o)>;
}
defm load_s8 : Loads<Loaded<i32, sextloadi8>, "LOADB">;
defm load_u8 : Loads<Loaded<i32, unsigned_byte>, "LOADUB">;
defm load_s16 : Loads<Loaded<i32, sextloadi16>, "LOADH">;
defm load_u16 : Loads<Loaded<i32, unsigned_half>, "LOADUH">;
defm load_32 : Loads<Either<Loaded<i32, load>, Loaded<f32, load>>, "LOADW">;
defm load_64 : Loads<Either<Loaded<i64, load>, Loaded<f64, load>>, "LOADD">;
def load_u1 : Pat<(i32 (unsigned_bit i32:$p)), (LOADUB $p, 0)>;
def load_s1 : Pat<(i32 (sextloadi1 i32:$p)), (SUB_I 0, (LOADUB $p, 0))>;
def load_u1_i64 : Pat<(i64 (unsigned_bit i32:$p)), (Zext (LOADUB $p, 0))>;
def load_s1_i64 : Pat<(i64 (sextloadi1 i32:$p)), (SXTW (SUB_I 0, (LOADUB $p, 0)))>;
def load_u8_i64 : Pat<(i64 (unsigned_byte i32:$p)), (Zext (LOADUB $p, 0))>;
def load_s8_i64 : Pat<(i64 (sextloadi8 i32:$p)), (SXTW (LOADB $p, 0))>;
def load_u16_i64 : Pat<(i64 (unsigned_half i32:$p)), (Zext (LOADUH $p, 0))>;
def load_s16_i64 : Pat<(i64 (sextloadi16 i32:$p)), (SXTW (LOADH $p, 0))>;
def load_u32_i64 : Pat<(i64 (unsigned_whole i32:$p)), (Zext (LOADW $p, 0))>;
def load_s32_i64 : Pat<(i64 (sextloadi32 i32:$p)), (SXTW (LOADW $p, 0))>;
def load_f32_f64 : Pat<(f64 (extloadf32 i32:$p)), (SF2DF (LOADW $p, 0))>;

// `value` is the source's, named $v, and `stored` is what goes to memory. An indexed store gives
// the next address.
multiclass PlainStores<SDPatternOperator op, SDPatternOperator pre, SDPatternOperator post,
                       dag value, dag stored, string I, int log> {
  def "" : Pat<!con(!setdagop(value, op), (op i32:$p)), !con((!cast<Inst>(I) $p, 0), !setdagop(stored, !cast<Inst>(I)))>;
  defvar step = Step<log>;
  defvar indexed = !cast<Inst>(I#"_POST");
  def _pre : Pat<!con(!setdagop(value, pre), (pre i32:$p, step:$o)),
                 !con((indexed (ADD_I $p, imm:$o), 0), !setdagop(stored, indexed))>;
  def _post : Pat<!con(!setdagop(value, post), (post i32:$p, step:$o)),
                  !con((indexed $p, imm:$o), !setdagop(stored, indexed))>;
}
multiclass Stores<SDPatternOperator op, SDPatternOperator pre, SDPatternOperator post, DAGOperand t,
                  string I, int log> : PlainStores<op, pre, post, (ops t:$v), (ops $v), I, log> {
  def _offset : Pat<(op t:$v, (add i32:$p, AnyImm:$o)), (!cast<Inst>(I) $p, AnyImm:$o, $v)>;
  def _absolute : Pat<(op t:$v, AnyImm:$o), (!cast<Inst>(I#"_ABSOLUTE") AnyImm:$o, $v)>;
  def _sum : Pat<(op t:$v, (add i32:$p, i32:$i)), (!cast<Inst>(I#"_INDEXED") $p, $i, 0, $v)>;
  def _indexed : Pat<(op t:$v, (add i32:$p, (shl i32:$i, u2:$n))), (!cast<Inst>(I#"_INDEXED") $p, $i, imm:$n, $v)>;
  def _scaled : Pat<(op t:$v, (add (shl i32:$i, u2:$n), AnyImm:$o)), (!cast<Inst>(I#"_SCALED") $i, imm:$n, AnyImm:$o, $v)>;
}
multiclass ImmediateStores<SDPatternOperator op, Inst I, int log> {
  defvar offset = Offset<log>;
  def _imm : Pat<(op (i32 imm:$k), i32:$p), (I $p, 0, imm:$k)> { let AddedComplexity = -1; }
  def _imm_offset : Pat<(op (i32 imm:$k), (add i32:$p, offset:$o)), (I $p, imm:$o, imm:$k)>;
}
def Words : RegisterClass<"Hexagon", [i32], 32, (add R0)>;
defm store_8 : Stores<truncstorei8, pre_truncsti8, post_truncsti8, Words, "STOREB", 0>,
               ImmediateStores<truncstorei8, STOREB_I, 0>;
defm store_16 : Stores<truncstorei16, pre_truncsti16, post_truncsti16, Words, "STOREH", 1>,
                ImmediateStores<truncstorei16, STOREH_I, 1>;
defm store_32 : Stores<store, pre_store, post_store, IntRegs, "STOREW", 2>,
                ImmediateStores<store, STOREW_I, 2>;
defm store_64 : Stores<store, pre_store, post_store, DoubleRegs, "STORED", 3>;
def truncstorei1 : PatFrag<(ops node:$v, node:$p), (truncstore $v, $p)> {
  let IsStore = true;
  let MemoryVT = i1;
}
defm store_1 : PlainStores<truncstorei1, pre_truncsti1, post_truncsti1, (ops i32:$v), (ops (AND_I $v, 1)), "STOREB", 0>;
defm store_low_word : PlainStores<truncstorei32, pre_truncsti32, post_truncsti32, (ops i64:$v), (ops (Low $v)), "STOREW", 2>;
defm store_rounded : PlainStores<truncstoref32, pre_truncstf32, post_truncstf32, (ops f64:$v), (ops (DF2SF $v)), "STOREW", 2>;

//===--- Branches and calls ---===//

def jump : Pat<(br bb:$b), (JUMP bb:$b)>;
def jump_if : Pat<(brcond i1:$p, bb:$b), (JUMP_IF $p, bb:$b)>;
def jump_unless : Pat<(brcond (not i1:$p), bb:$b), (JUMP_UNLESS $p, bb:$b)>;
def jump_indirect : Pat<(brind i32:$a), (JUMP_TO $a)>;
def call_global : Pat<(call tglobaladdr:$f), (CALL tglobaladdr:$f)>;
def call_external : Pat<(call texternalsym:$f), (CALL texternalsym:$f)>;
def call_pooled : Pat<(call tconstpool:$f), (CALL tconstpool:$f)>;
def call_indirect : Pat<(call i32:$f), (CALL_TO $f)>;
def tail_call_global : Pat<(tail_call tglobaladdr:$f), (TAIL_CALL tglobaladdr:$f)>;

include "hexagon/HvxRules.td"
