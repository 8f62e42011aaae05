// The native backend's selection rules for Evergreen and Cayman. `backstop prove` proves each.
// Vectors and wide integers have come apart by now, and the groups put their lanes side by side.
include "r600/Instructions.td"

def HasFma : Predicate<"hasFMA()">;
class Needs<Predicate p> { list<Predicate> Predicates = [p]; }

class Imm<code test> : ImmLeaf<i32, "return "#test#";">;
def u16 : Imm<"isUInt<16>(Imm)">;
def turn : Imm<"Imm > 0 && Imm < 32">;
def low_mask : Imm<"Imm > 0 && isMask_32(Imm)">;

class Form<code value> : SDNodeXForm<imm,
    "uint64_t V = N->getSExtValue(); return CurDAG->getTargetConstant(uint32_t("#value#
    "), SDLoc(N), MVT::i32);">;
def Extended : Form<"V">;
def Rest : Form<"32 - V">;
def MaskWidth : Form<"Log2_32(V) + 1">;

// The inserter makes an operand of it.
def K : OutPatFrag<(ops node:$k), (i32 (MOV_IMM_I32 $k))>;

class Unary<SDPatternOperator op, ValueType to, ValueType from, Inst I>
    : Pat<(to (op from:$a)), (I $a)>;
class Binary<SDPatternOperator op, ValueType t, Inst I> : Pat<(t (op t:$a, t:$b)), (I $a, $b)>;

//===--- Constants ---===//

def constant : Pat<(i32 imm:$k), (MOV_IMM_I32 imm:$k)>;
def constant_i1 : Pat<(i1 imm:$k), (MOV_IMM_I32 (Extended imm:$k))>;
def table_address : Pat<(i32 tglobaladdr:$a), (MOV_IMM_GLOBAL_ADDR tglobaladdr:$a)>;
def pooled_address : Pat<(i32 tconstpool:$a), (MOV_IMM_GLOBAL_ADDR tconstpool:$a)>;

//===--- Integers ---===//

foreach op = [["add", "ADD_INT"], ["sub", "SUB_INT"], ["mul", "MULLO_INT"], ["mulhs", "MULHI_INT"],
              ["mulhu", "MULHI_UINT"], ["shl", "LSHL_INT"], ["srl", "LSHR_INT"], ["sra", "ASHR_INT"],
              ["smin", "MIN_INT"], ["smax", "MAX_INT"], ["umin", "MIN_UINT"], ["umax", "MAX_UINT"]] in
  def op[0]#_i32 : Binary<!cast<SDNode>(op[0]), i32, !cast<Inst>(op[1])>;
foreach t = [i32, i1] in {
  foreach op = ["and", "or", "xor"] in
    def op#_#t : Binary<!cast<SDNode>(op), t, !cast<Inst>(!toupper(op)#"_INT")>;
  def not_#t : Unary<not, t, t, NOT_INT>;
}
def abs_i32 : Pat<(abs i32:$a), (MAX_INT $a, (i32 (SUB_INT (K 0), $a)))>;
// A true comparison is -1, so a carry is added by subtracting it.
def add_carry : Pat<(add i32:$a, (zext i1:$p)), (SUB_INT $a, $p)>;
def sub_borrow : Pat<(sub i32:$a, (zext i1:$p)), (ADD_INT $a, $p)>;
def borrow : Pat<(i32 (zext (i1 (setult i32:$a, i32:$b)))), (SUBB_UINT $a, $b)>;

def bit_field : Pat<(and (srl i32:$a, i32:$n), low_mask:$m), (BFE_UINT $a, $n, (K (MaskWidth $m)))>;
def insert_bits : Pat<(xor (and (xor i32:$a, i32:$b), i32:$m), i32:$b), (BFI_INT $m, $a, $b)>;
def and_not : Pat<(and i32:$a, (not i32:$m)), (BFI_INT $m, (K 0), $a)>;
def funnel_right : Pat<(fshr i32:$a, i32:$b, i32:$n), (BIT_ALIGN_INT $a, $b, $n)>;
def funnel_left : Pat<(fshl i32:$a, i32:$b, turn:$n), (BIT_ALIGN_INT $a, $b, (K (Rest $n)))>;
def leading_zeros : Pat<(i32 (ctlz i32:$a)), (MIN_UINT (i32 (FFBH_UINT $a)), (K 32))>;
def trailing_zeros : Pat<(i32 (cttz i32:$a)), (MIN_UINT (i32 (FFBL_INT $a)), (K 32))>;
def count_ones : Unary<ctpop, i32, i32, BCNT_INT>;
def reverse_bits : Unary<bitreverse, i32, i32, BFREV_INT>;
def reverse_bytes : Pat<(bswap i32:$a),
    (BFI_INT (K 0x00ff00ff), (i32 (BIT_ALIGN_INT $a, $a, (K 24))), (i32 (BIT_ALIGN_INT $a, $a, (K 8))))>;
foreach t = [i1, i8, i16] in
  def sext_in_#t : Pat<(sext_inreg i32:$a, t), (BFE_INT $a, (K 0), (K t.Size))>;
def low_bit : Pat<(i1 (trunc i32:$a)), (BFE_INT $a, (K 0), (K 1))>;
def zext_i1 : Pat<(i32 (zext i1:$p)), (AND_INT $p, (K 1))>;
def sext_i1 : Pat<(i32 (sext i1:$p)), (MOV $p)>;

//===--- Comparisons and choices ---===//

class Test<string test, ValueType t, string I>
    : Pat<(i1 (!cast<PatFrag>("set"#test) t:$a, t:$b)), (!cast<Inst>(I) $a, $b)>;
class Swapped<string test, ValueType t, string I>
    : Pat<(i1 (!cast<PatFrag>("set"#test) t:$a, t:$b)), (!cast<Inst>(I) $b, $a)>;
def eq_i32 : Test<"eq", i32, "SETE_INT">;
def ne_i32 : Test<"ne", i32, "SETNE_INT">;
def oeq_f32 : Test<"oeq", f32, "SETE_DX10">;
def une_f32 : Test<"une", f32, "SETNE_DX10">;
foreach kind = [["", "i32", "_INT"], ["u", "i32", "_UINT"], ["o", "f32", "_DX10"]] in {
  defvar t = !cast<ValueType>(kind[1]);
  def kind[0]#gt_#t : Test<kind[0]#"gt", t, "SETGT"#kind[2]>;
  def kind[0]#ge_#t : Test<kind[0]#"ge", t, "SETGE"#kind[2]>;
  def kind[0]#lt_#t : Swapped<kind[0]#"lt", t, "SETGT"#kind[2]>;
  def kind[0]#le_#t : Swapped<kind[0]#"le", t, "SETGE"#kind[2]>;
}
def uo_f32 : Pat<(i1 (setuo f32:$a, f32:$b)), (OR_INT (i32 (SETNE_DX10 $a, $a)), (i32 (SETNE_DX10 $b, $b)))>;
def o_f32 : Pat<(i1 (seto f32:$a, f32:$b)), (AND_INT (i32 (SETE_DX10 $a, $a)), (i32 (SETE_DX10 $b, $b)))>;

foreach t = [i32, f32, i1] in
  def select_#t : Pat<(select i1:$p, t:$a, t:$b), (CNDE_INT $p, $b, $a)>;
def select_if_zero : Pat<(select (i1 (seteq i32:$c, 0)), i32:$a, i32:$b), (CNDE_INT $c, $a, $b)>;
def select_unless_zero : Pat<(select (i1 (setne i32:$c, 0)), i32:$a, i32:$b), (CNDE_INT $c, $b, $a)>;
def select_if_positive : Pat<(select (i1 (setgt i32:$c, 0)), i32:$a, i32:$b), (CNDGT_INT $c, $a, $b)>;
def select_if_negative : Pat<(select (i1 (setle i32:$c, -1)), i32:$a, i32:$b), (CNDGE_INT $c, $b, $a)>;

//===--- Floats ---===//

def fadd_f32 : Binary<fadd, f32, ADD>;
def fsub_f32 : Pat<(fsub f32:$a, f32:$b), (ADD $a, (f32 (FNEG_R600 $b)))>;
def fmul_f32 : Binary<fmul, f32, MUL_IEEE>;
def fmul_add : Pat<(fadd (fmul f32:$a, f32:$b), f32:$c), (MULADD_IEEE $a, $b, $c)>;
def fma_f32 : Pat<(fma f32:$a, f32:$b, f32:$c), (FMA $a, $b, $c)>, Needs<HasFma>;
def fmin_f32 : Binary<fminnum, f32, MIN_DX10>;
def fmax_f32 : Binary<fmaxnum, f32, MAX_DX10>;
foreach op = [["fneg", "FNEG_R600"], ["fabs", "FABS_R600"], ["ffloor", "FLOOR"], ["fceil", "CEIL"],
              ["ftrunc", "TRUNC"], ["frint", "RNDNE"], ["fnearbyint", "RNDNE"], ["froundeven", "RNDNE"]] in
  def op[0]#_f32 : Unary<!cast<SDNode>(op[0]), f32, f32, !cast<Inst>(op[1])>;
def i32_to_f32 : Unary<sint_to_fp, f32, i32, INT_TO_FLT>;
def u32_to_f32 : Unary<uint_to_fp, f32, i32, UINT_TO_FLT>;
def f32_to_i32 : Pat<(i32 (fp_to_sint f32:$a)), (FLT_TO_INT (f32 (TRUNC $a)))>;
def f32_to_u32 : Pat<(i32 (fp_to_uint f32:$a)), (FLT_TO_UINT (f32 (TRUNC $a)))>;

//===--- Loads and stores ---===//

// By now address space 4 means a table of the module's own, and 1 any other global memory.
class Load<SDPatternOperator op, int space> : PatFrag<(ops node:$p), (op $p)> {
  let IsLoad = true;
  let AddressSpaces = [space];
}
class Store<SDPatternOperator op, int space, int bytes> : PatFrag<(ops node:$v, node:$p), (op $v, $p)> {
  let IsStore = true;
  let AddressSpaces = [space];
  let MinAlignment = bytes;
}
class Either<SDPatternOperator x, SDPatternOperator y> : PatFrags<(ops node:$p), [(x $p), (y $p)]>;

multiclass Fetches<SDPatternOperator op, Inst I, int buffer> {
  def "" : Pat<(i32 (op i32:$p)), (I $p, 0, buffer)>;
  def _offset : Pat<(i32 (op (add i32:$p, u16:$o))), (I $p, imm:$o, buffer)>;
}
multiclass Buffer<int space, int buffer> {
  defm _u8 : Fetches<Either<Load<zextloadi8, space>, Load<extloadi8, space>>, FETCH_8, buffer>;
  defm _u16 : Fetches<Either<Load<zextloadi16, space>, Load<extloadi16, space>>, FETCH_16, buffer>;
  defm _32 : Fetches<Load<load, space>, FETCH_32, buffer>;
  def _s8 : Pat<(i32 (Load<sextloadi8, space> i32:$p)), (BFE_INT (i32 (FETCH_8 $p, 0, buffer)), (K 0), (K 8))>;
  def _s16 : Pat<(i32 (Load<sextloadi16, space> i32:$p)), (BFE_INT (i32 (FETCH_16 $p, 0, buffer)), (K 0), (K 16))>;
}
defm load_global : Buffer<1, 1>;
defm load_table : Buffer<4, 2>;
defm load_argument : Buffer<7, 3>;

def Index : OutPatFrag<(ops node:$p), (i32 (LSHR_INT $p, (K 2)))>;
def InPlace : OutPatFrag<(ops node:$v, node:$p), (i32 (LSHL_INT $v, (i32 (LSHL_INT $p, (K 3)))))>;
class MaskedStore<SDPatternOperator op, int bytes, int mask> : Pat<(Store<op, 1, bytes> i32:$v, i32:$p),
    (MSKOR (InPlace (i32 (AND_INT $v, (K mask))), $p), (InPlace (K mask), $p), (Index $p))>;
def store_global_8 : MaskedStore<truncstorei8, 1, 0xff>;
def store_global_16 : MaskedStore<truncstorei16, 2, 0xffff>;
def store_global_32 : Pat<(Store<store, 1, 4> i32:$v, i32:$p), (STORE_RAW $v, (Index $p))>;

class LocalLoad<SDPatternOperator op, Inst I> : Pat<(i32 (op i32:$p)), (I $p)>;
def load_local_u8 : LocalLoad<Either<Load<zextloadi8, 3>, Load<extloadi8, 3>>, LDS_UBYTE_READ_RET>;
def load_local_u16 : LocalLoad<Either<Load<zextloadi16, 3>, Load<extloadi16, 3>>, LDS_USHORT_READ_RET>;
def load_local_s8 : LocalLoad<Load<sextloadi8, 3>, LDS_BYTE_READ_RET>;
def load_local_s16 : LocalLoad<Load<sextloadi16, 3>, LDS_SHORT_READ_RET>;
def load_local_32 : LocalLoad<Load<load, 3>, LDS_READ_RET>;
def store_local_8 : Pat<(Store<truncstorei8, 3, 1> i32:$v, i32:$p), (LDS_BYTE_WRITE $p, $v)>;
def store_local_16 : Pat<(Store<truncstorei16, 3, 2> i32:$v, i32:$p), (LDS_SHORT_WRITE $p, $v)>;
def store_local_32 : Pat<(Store<store, 3, 4> i32:$v, i32:$p), (LDS_WRITE $p, $v)>;
