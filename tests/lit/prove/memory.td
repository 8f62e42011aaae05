// Each load and store fragment, against instructions that are defined by other fragments.
// RUN: %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
include "toy.td"

class Store<PatFrag f, RegisterClass rc = W> : Op<(outs), (ins rc:$v, W:$p), (f rc:$v, W:$p)>;
class Post<PatFrag f, RegisterClass rc = W>
    : Op<(outs W:$n), (ins rc:$v, W:$p, W:$s), (set W:$n, (f rc:$v, W:$p, W:$s))>;
def LDB : Unary<zextloadi8, W, W>;
def LDH : Unary<zextloadi16, W, W>;
def LDW : Unary<load, W, W>;
def LDF : Unary<load, F, W>;
def STB : Store<truncstorei8>;
def STW : Store<store>;
def STF : Store<store, F>;
def POSTB : Post<post_truncsti8>;
def POSTH : Post<post_truncsti16>;
def POSTW : Post<post_store>;
def POSTF : Post<post_store, F>;
def WIDEN : Unary<fpextend, D, F>;
def NARROW : Unary<fpround, F, D>;
def SEXT : Unary<sext, X, W>;
def LOW : Unary<trunc, W, X>;

// A fragment may also say in C++ what it touches.
def truncstorei1 : PatFrag<(ops node:$v, node:$p), (st node:$v, node:$p), [{
  if (auto *S = dyn_cast<StoreSDNode>(N))
    return S->isTruncatingStore() && S->getMemoryVT() == MVT::i1;
  return false;
}]>;

def proved_ext1 : Pat<(i32 (extloadi1 W:$p)), (LDB $p)>;
def proved_zext1 : Pat<(i32 (zextloadi1 W:$p)), (LDB $p)>;
def proved_sext1 : Pat<(i32 (sextloadi1 W:$p)), (SUB (MOVI 0), (LDB $p))>;
def refuted_sext1 : Pat<(i32 (sextloadi1 W:$p)), (LDB $p)>;
def proved_sext8 : Pat<(i32 (sextloadi8 W:$p)), (SRAI (SHLI (LDB $p), 24), 24)>;
def unknown_ext16_in_bytes : Pat<(i32 (extloadi16 W:$p)), (OR (LDB $p), (SHLI (LDB (ADDI $p, 1)), 8))>;
def refuted_ext16_big_end : Pat<(i32 (extloadi16 W:$p)), (OR (SHLI (LDB $p), 8), (LDB (ADDI $p, 1)))>;
def refuted_ext8_reads_half : Pat<(i32 (extloadi8 W:$p)), (LDH $p)>;
def proved_ext32 : Pat<(i64 (extloadi32 W:$p)), (SEXT (LDW $p))>;
def refuted_zext32 : Pat<(i64 (zextloadi32 W:$p)), (SEXT (LDW $p))>;
def proved_ext_float : Pat<(f64 (extloadf32 W:$p)), (WIDEN (LDF $p))>;
def refuted_wrong_offset : Pat<(i32 (load (add W:$p, 4))), (LDW (ADDI $p, 8))>;

def proved_store1 : Pat<(truncstorei1 W:$v, W:$p), (STB (ANDI $v, 1), $p)>;
def refuted_store1 : Pat<(truncstorei1 W:$v, W:$p), (STB $v, $p)>;
def refuted_store16_as_byte : Pat<(truncstorei16 W:$v, W:$p), (STB $v, $p)>;
def proved_store32 : Pat<(truncstorei32 X:$v, W:$p), (STW (LOW $v), $p)>;
def proved_store_float : Pat<(truncstoref32 D:$v, W:$p), (STF (NARROW $v), $p)>;
def refuted_store_swapped : Pat<(store W:$v, W:$p), (STW $p, $v)>;

def proved_post1 : Pat<(post_truncsti1 W:$v, W:$p, W:$s), (POSTB (ANDI $v, 1), $p, $s)>;
def proved_post32 : Pat<(post_truncsti32 X:$v, W:$p, W:$s), (POSTW (LOW $v), $p, $s)>;
def proved_post_float : Pat<(post_truncstf32 D:$v, W:$p, W:$s), (POSTF (NARROW $v), $p, $s)>;
def refuted_post_step : Pat<(post_truncsti16 W:$v, W:$p, W:$s), (POSTH $v, $p, (MOVI 2))>;
def proved_pre : Pat<(pre_store W:$v, W:$p, W:$s), (POSTW $v, (ADD $p, $s), (MOVI 0))>;
def proved_pre1 : Pat<(pre_truncsti1 W:$v, W:$p, W:$s), (POSTB (ANDI $v, 1), (ADD $p, $s), (MOVI 0))>;
def proved_pre8 : Pat<(pre_truncsti8 W:$v, W:$p, W:$s), (POSTB $v, (ADD $p, $s), (MOVI 0))>;
def proved_pre16 : Pat<(pre_truncsti16 W:$v, W:$p, W:$s), (POSTH $v, (ADD $p, $s), (MOVI 0))>;
def proved_pre32 : Pat<(pre_truncsti32 X:$v, W:$p, W:$s), (POSTW (LOW $v), (ADD $p, $s), (MOVI 0))>;
def proved_pre_float : Pat<(pre_truncstf32 D:$v, W:$p, W:$s), (POSTF (NARROW $v), (ADD $p, $s), (MOVI 0))>;
def refuted_pre_steps_twice : Pat<(pre_store W:$v, W:$p, W:$s), (POSTW $v, (ADD $p, $s), $s)>;

// A load or store may be volatile, unless a predicate says otherwise.
class Only<PatFrag f, string test> : PatFrag<(ops node:$p), (f node:$p), "return "#test#";">;
def simple16 : Only<extloadi16, "cast<LoadSDNode>(N)->isSimple()">;
def plain32 : Only<load, "!cast<LoadSDNode>(N)->isVolatile()">;
def volatile32 : Only<load, "cast<LoadSDNode>(N)->isVolatile()">;
def proved_simple_in_bytes : Pat<(i32 (simple16 W:$p)), (OR (LDB $p), (SHLI (LDB (ADDI $p, 1)), 8))>;
def unknown_read_twice : Pat<(i32 (load W:$p)), (OR (LDW $p), (LDW $p))>;
def unknown_narrowed : Pat<(and (i32 (volatile32 W:$p)), 255), (LDB $p)>;
def proved_narrowed : Pat<(and (i32 (plain32 W:$p)), 255), (LDB $p)>;
def unknown_dropped : Pat<(and (i32 (load W:$p)), 0), (MOVI 0)>;
def unknown_not_written_back : Pat<(store (i32 (load W:$p)), W:$p), (STB (LDW $p), $p)>;

def acquire32 : PatFrag<(ops node:$p), (atomic_load_nonext_32 node:$p)> {
  let IsAtomic = true;
  let IsAtomicOrderingAcquire = true;
}
def LDA : Unary<acquire32, W, W>;
def proved_acquire : Pat<(i32 (acquire32 W:$p)), (LDA (ADDI $p, 0))>;
def unknown_acquire_as_plain : Pat<(i32 (acquire32 W:$p)), (LDW $p)>;
