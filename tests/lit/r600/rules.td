// Rules against the R600 model, which finds an instruction by its name.
// RUN: %S/../prove/Inputs/named-for-verdicts.sh %s
include "llvm/Target/Target.td"

def T0 : Register<"T0">;
def ZERO : Register<"0.0">;
def R : RegisterClass<"R600", [i32, f32], 32, (add T0, ZERO)>;

class I<dag results, dag operands> : Instruction {
  let Namespace = "R600";
  let OutOperandList = results;
  let InOperandList = operands;
}
class Op1 : I<(outs R:$dst), (ins R:$src0)>;
class Op2 : I<(outs R:$dst), (ins R:$src0, R:$src1)>;
class Op3 : I<(outs R:$dst), (ins R:$src0, R:$src1, R:$src2)>;

foreach name = ["TRUNC", "FLT_TO_INT_eg", "RECIP_IEEE_eg", "LDS_UBYTE_READ_RET", "NONESUCH"] in
  def name : Op1;
foreach name = ["SUB_INT", "MUL_IEEE", "MUL", "LDS_MIN_INT_RET"] in
  def name : Op2;
foreach name = ["BFE_UINT_eg", "BFE_INT_eg", "BFI_INT_eg", "BIT_ALIGN_INT_eg"] in
  def name : Op3;
def MOV_IMM_I32 : I<(outs R:$dst), (ins i32imm:$imm)>;

def proved_insert : Pat<(or (and i32:$y, i32:$x), (and i32:$z, (not i32:$x))), (BFI_INT_eg $x, $y, $z)>;
def refuted_insert : Pat<(or (and i32:$y, i32:$x), (and i32:$z, (not i32:$x))), (BFI_INT_eg $x, $z, $y)>;
def proved_funnel : Pat<(fshr i32:$a, i32:$b, i32:$n), (BIT_ALIGN_INT_eg $a, $b, $n)>;
def proved_extend : Pat<(i32 (sext_inreg i32:$a, i8)), (BFE_INT_eg $a, (i32 ZERO), (MOV_IMM_I32 8))>;
// A width of 32 is read as 0.
def refuted_whole_field
    : Pat<(and i32:$a, (srl -1, (sub 32, i32:$n))), (BFE_UINT_eg $a, (MOV_IMM_I32 0), $n)>;

def proved_convert : Pat<(i32 (fp_to_sint f32:$a)), (FLT_TO_INT_eg (f32 (TRUNC $a)))>;
def unknown_rounding : Pat<(i32 (fp_to_sint f32:$a)), (FLT_TO_INT_eg $a)>;
def unknown_divide : Pat<(fdiv f32:$a, f32:$b), (MUL_IEEE $a, (f32 (RECIP_IEEE_eg $b)))>;
def proved_multiply : Pat<(fmul f32:$a, f32:$b), (MUL_IEEE $b, $a)>;
def refuted_legacy_multiply : Pat<(fmul f32:$a, f32:$b), (MUL $a, $b)>;

def proved_byte : Pat<(i32 (zextloadi8 i32:$p)), (LDS_UBYTE_READ_RET $p)>;
def refuted_byte : Pat<(i32 (sextloadi8 i32:$p)), (LDS_UBYTE_READ_RET $p)>;
def proved_atomic : Pat<(i32 (atomic_load_min i32:$p, i32:$v)), (LDS_MIN_INT_RET $p, $v)>;
def refuted_atomic : Pat<(i32 (atomic_load_umin i32:$p, i32:$v)), (LDS_MIN_INT_RET $p, $v)>;
def unsupported_instruction : Pat<(ctpop i32:$a), (NONESUCH $a)>;

def LDS_READ_RET : Op1;
def LDS_WRXCHG_RET : Op2;
def LSHL_r600 : Op2;
def unknown_update_in_two
    : Pat<(i32 (atomic_load_sub i32:$p, i32:$v)), (LDS_WRXCHG_RET $p, (i32 (SUB_INT (i32 (LDS_READ_RET $p)), $v)))>;
def unsupported_older_chip : Pat<(shl i32:$a, (and i32:$n, 31)), (LSHL_r600 $a, $n)>;

// A chip that flushes denormals takes every small integer for zero.
def CNDE_eg : Op3;
def CNDE_INT : Op3;
def AND_INT : Op2;
class IfZero<Instruction choose>
    : Pat<(i32 (selectcc (and i32:$a, 255), 0, i32:$x, i32:$y, SETEQ)),
          (choose (i32 (AND_INT $a, (MOV_IMM_I32 255))), $x, $y)>;
def proved_integer_test : IfZero<CNDE_INT>;
def unknown_float_test : IfZero<CNDE_eg>;

// One comparison of the generation does not stand for another.
def isEG : Predicate<"Subtarget->getGeneration() >= AMDGPUSubtarget::EVERGREEN">;
def isR700 : Predicate<"Subtarget->getGeneration() == AMDGPUSubtarget::R700">;
def isCayman : Predicate<"Subtarget->hasCaymanISA()">;
def ADD_INT : Op2, Requires<[isEG]>;
def proved_on_cayman : Pat<(add i32:$a, i32:$b), (ADD_INT $a, $b)>, Requires<[isCayman]>;
def refuted_on_r700 : Pat<(add i32:$a, i32:$b), (ADD_INT $a, $b)>, Requires<[isR700]>;

def EXP_IEEE_eg : Op1;
def ADD : Op2;
def power : SDNode<"AMDGPUISD::EXP", SDTFPUnaryOp>;
def proved_power : Pat<(power f32:$a), (EXP_IEEE_eg $a)>;
def refuted_doubled_power : Pat<(power f32:$a), (ADD (f32 (EXP_IEEE_eg $a)), (f32 (EXP_IEEE_eg $a)))>;
