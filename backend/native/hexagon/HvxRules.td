// The rules for HVX. Each serves both lengths, and is proved at both.

def align_bytes : SDNode<"HexagonISD::VALIGN",
    SDTypeProfile<1, 3, [SDTCisVec<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisVT<3, i32>]>>;
def extract_word : SDNode<"HexagonISD::VEXTRACTW",
    SDTypeProfile<1, 2, [SDTCisVT<0, i32>, SDTCisVec<1>, SDTCisVT<2, i32>]>>;
def insert_word : SDNode<"HexagonISD::VINSERTW0",
    SDTypeProfile<1, 2, [SDTCisVec<0>, SDTCisSameAs<0, 1>, SDTCisVT<2, i32>]>>;

// What one instruction of a result gives another needs a type, though any would do.
def Splat : OutPatFrag<(ops node:$x), (VecI32 (HVX_SPLAT $x))>;
def OddBytes : OutPatFrag<(ops node:$x), (VecI16 (HVX_SHUFFOB $x, $x))>;
// Each byte or half of the vector's low half, at the bottom of a lane that is twice as wide.
def SpreadBytes : OutPatFrag<(ops node:$x), (VecI16 (HVX_SHUFFB $x))>;
def SpreadHalves : OutPatFrag<(ops node:$x), (VecI32 (HVX_SHUFFH $x))>;

class Hvx<string name> { Inst I = !cast<Inst>("HVX_"#name); }

//===--- Arithmetic, comparisons and choices ---===//

foreach lane = [["8", "B"], ["16", "H"], ["32", "W"]] in {
  defvar t = !cast<ValueType>("VecI"#lane[0]);
  defvar mask = !cast<ValueType>("VecQ"#lane[0]);
  defvar suffix = "_"#lane[0];
  foreach op = ["add", "sub"] in
    def hvx_#op#suffix : Binary<!cast<SDNode>(op), t, Hvx<!toupper(op)#lane[1]>.I>;
  foreach op = ["and", "or", "xor"] in {
    def hvx_#op#suffix : Binary<!cast<SDNode>(op), t, Hvx<!toupper(op)>.I>;
    def hvx_#op#_masks#suffix : Binary<!cast<SDNode>(op), mask, Hvx<!toupper(op)#"_PRED">.I>;
  }
  def hvx_not#suffix : Pat<(t (vnot t:$a)), (HVX_NOT $a)>;
  foreach op = [["eq", "EQ"], ["gt", "GT"], ["ugt", "GTU"]] in
    def hvx_#op[0]#suffix : Pat<(mask (!cast<PatFrag>("set"#op[0]) t:$a, t:$b)), (Hvx<op[1]#lane[1]>.I $a, $b)>;
  def hvx_select#suffix : Pat<(t (vselect mask:$q, t:$a, t:$b)), (HVX_MUX $q, $a, $b)>;
  def hvx_not_mask#suffix : Pat<(mask (vnot mask:$q)), (HVX_NOT_PRED $q)>;
  def hvx_false#suffix : Pat<(mask immAllZerosV), (HVX_FIRST (SET 0))>;
  def hvx_true#suffix : Pat<(mask immAllOnesV), (HVX_NOT_PRED (mask (HVX_FIRST (SET 0))))>;
  def hvx_widen_mask#suffix : Pat<(t (vselect mask:$q, (t immAllOnesV), (t immAllZerosV))), (HVX_FROM_PRED $q, (SET -1))>;
}

// The sign of the lanes, their bits, and their name in an instruction.
foreach lane = [["u", "8", "UB"], ["u", "16", "UH"], ["s", "16", "H"], ["s", "32", "W"]] in {
  defvar t = !cast<ValueType>("VecI"#lane[1]);
  foreach op = ["min", "max"] in
    def hvx_#lane[0]#op#_#lane[1] : Binary<!cast<SDNode>(lane[0]#op), t, Hvx<!toupper(op)#lane[2]>.I>;
  foreach op = ["add", "sub"] in
    def hvx_#lane[0]#op#sat_#lane[1] : Binary<!cast<SDNode>(lane[0]#op#"sat"), t, Hvx<!toupper(op)#lane[2]#"_SAT">.I>;
}
def hvx_smin_8 : Pat<(smin VecI8:$a, VecI8:$b), (HVX_MUX (VecQ8 (HVX_GTB $a, $b)), $b, $a)>;
def hvx_smax_8 : Pat<(smax VecI8:$a, VecI8:$b), (HVX_MUX (VecQ8 (HVX_GTB $a, $b)), $a, $b)>;
def hvx_umin_32 : Pat<(umin VecI32:$a, VecI32:$b), (HVX_MUX (VecQ32 (HVX_GTUW $a, $b)), $b, $a)>;
def hvx_umax_32 : Pat<(umax VecI32:$a, VecI32:$b), (HVX_MUX (VecQ32 (HVX_GTUW $a, $b)), $a, $b)>;
def hvx_abs_8 : Pat<(abs VecI8:$a), (HVX_MINUB $a, (VecI8 (HVX_SUBB (Splat (SET 0)), $a)))>;
def hvx_count_ones_16 : Unary<ctpop, VecI16, VecI16, HVX_POPCOUNT>;

def hvx_mul_8 : Pat<(mul VecI8:$a, VecI8:$b),
    (HVX_SHUFFEB (VecI16 (HVX_MPYIH (OddBytes $a), (OddBytes $b))), (VecI16 (HVX_MPYIH $a, $b)))>;
def hvx_mul_16 : Binary<mul, VecI16, HVX_MPYIH>;
def hvx_mul_32 : Pat<(mul VecI32:$a, VecI32:$b), (HVX_ADD_MPYIE (VecI32 (HVX_MPYIEO $a, $b)), $a, $b)>;

foreach lane = [["16", "H"], ["32", "W"]] in {
  defvar t = !cast<ValueType>("VecI"#lane[0]);
  def hvx_abs_#lane[0] : Unary<abs, t, t, Hvx<"ABS"#lane[1]>.I>;
  def hvx_leading_zeros_#lane[0] : Unary<ctlz, t, t, Hvx<"CL0"#lane[1]>.I>;
  foreach op = [["shl", "ASL"], ["srl", "LSR"], ["sra", "ASR"]] in {
    defvar node = !cast<SDNode>(op[0]);
    def hvx_#op[0]#_#lane[0] : Binary<node, t, Hvx<op[1]#lane[1]#"_LANES">.I>;
    def hvx_#op[0]#_alike_#lane[0] : Pat<(t (node t:$a, (t (splat_vector i32:$n)))), (Hvx<op[1]#lane[1]>.I $a, $n)>;
  }
}

//===--- Lanes ---===//

def hvx_splat_8 : Pat<(VecI8 (splat_vector i32:$a)), (HVX_SPLAT (i32 (VSPLATB $a)))>;
def hvx_splat_16 : Pat<(VecI16 (splat_vector i32:$a)), (HVX_SPLAT (i32 (COMBINE_LL $a, $a)))>;
def hvx_splat_32 : Pat<(VecI32 (splat_vector i32:$a)), (HVX_SPLAT $a)>;
def hvx_splat_8_imm : Pat<(VecI8 (splat_vector (i32 imm:$k))), (HVX_SPLAT (SET (FourBytes $k)))>;
def hvx_splat_16_imm : Pat<(VecI16 (splat_vector (i32 imm:$k))), (HVX_SPLAT (SET (TwoHalves $k)))>;
def hvx_extract : Pat<(extract_word VecI32:$a, i32:$at), (HVX_EXTRACT $a, $at)>;
def hvx_insert : Pat<(insert_word VecI32:$a, i32:$word), (HVX_INSERT $a, $word)>;
def hvx_align : Pat<(align_bytes VecI8:$high, VecI8:$low, i32:$at), (HVX_ALIGN $high, $low, $at)>;
def hvx_rotate : Pat<(align_bytes VecI8:$a, VecI8:$a, i32:$at), (HVX_ROTATE $a, $at)> { let AddedComplexity = 1; }

def hvx_zext_8 : Pat<(VecI16 (zext_invec VecI8:$a)), (HVX_SHUFFEB (Splat (SET 0)), (SpreadBytes $a))>;
def hvx_zext_16 : Pat<(VecI32 (zext_invec VecI16:$a)), (HVX_SHUFFEH (Splat (SET 0)), (SpreadHalves $a))>;
def hvx_sext_8 : Pat<(VecI16 (sext_invec VecI8:$a)), (HVX_ASRH (VecI16 (HVX_ASLH (SpreadBytes $a), (SET 8))), (SET 8))>;
def hvx_sext_16 : Pat<(VecI32 (sext_invec VecI16:$a)), (HVX_ASRW (VecI32 (HVX_ASLW (SpreadHalves $a), (SET 16))), (SET 16))>;

//===--- Loads and stores ---===//

defvar is_aligned = [{ return isAlignedMemNode(cast<MemSDNode>(N)); }];
def aligned_load : PatFrag<(ops node:$p), (load $p), is_aligned>;
def aligned_store : PatFrag<(ops node:$v, node:$p), (store $v, $p), is_aligned>;

// The translation moves every vector as words.
multiclass VectorAccesses<SDPatternOperator reads, SDPatternOperator writes, Inst Load, Inst Store> {
  def _load : Pat<(VecI32 (reads i32:$p)), (Load $p, 0)>;
  def _store : Pat<(writes VecI32:$v, i32:$p), (Store $p, 0, $v)>;
  foreach length = [[64, 6], [128, 7]] in {
    defvar t = !cast<ValueType>("v"#!div(length[0], 4)#"i32");
    defvar offset = Step<length[1]>;
    let Predicates = [!cast<Predicate>("HasHvx"#length[0])] in {
      def _load_offset_#length[0] : Pat<(t (reads (add i32:$p, offset:$o))), (Load $p, imm:$o)>;
      def _store_offset_#length[0] : Pat<(writes t:$v, (add i32:$p, offset:$o)), (Store $p, imm:$o, $v)>;
    }
  }
}
defm hvx_unaligned : VectorAccesses<load, store, HVX_LOAD_UNALIGNED, HVX_STORE_UNALIGNED>;
// An addition costs less than an unaligned access.
let AddedComplexity = 10 in
defm hvx_aligned : VectorAccesses<aligned_load, aligned_store, HVX_LOAD, HVX_STORE>;
