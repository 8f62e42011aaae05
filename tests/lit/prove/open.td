// A refutation may not rest on what an instruction's own Pattern leaves open.
// RUN: %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
// RUN: %exits 3 backstop prove -j1 --no-cache %s -I %S/Inputs --rule 'unknown_*' > %t
// RUN: grep -c 'unknown: it depends on what the Pattern of [A-Z0-9]* leaves open' %t | grep -x 8
include "toy.td"

def Negated : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(-N->getSExtValue(), SDLoc(N), MVT::i32);
}]>;
def amount : ImmLeaf<i32, [{ return Imm >= -31 && Imm <= 31; }]>;
def SH : Op<(outs W:$d), (ins W:$a, i32imm:$k), (set W:$d, (shl W:$a, amount:$k))>;
def unknown_negative_shift : Pat<(srl W:$a, amount:$k), (SH $a, (Negated $k))>;
def refuted_wrong_way : Pat<(srl W:$a, amount:$k), (SH $a, imm:$k)>;
def unknown_outside_predicate : Pat<(mul W:$a, 0), (SH $a, 32)>;
def refuted_whatever_the_shift : Pat<(and W:$a, -2), (OR (SHLI $a, 40), (MOVI 1))>;

def AEXT : Unary<anyext, X, W>;
def LDB : Unary<extloadi8, W, W>;
def unknown_high_bits : Pat<(i32 (zextloadi8 W:$p)), (LDB $p)>;
def refuted_low_bits : Pat<(i64 (zext (add W:$a, 1))), (AEXT $a)>;

def CLZ : Unary<ctlz_zero_undef, W, W>;
def unknown_count_of_zero : Pat<(ctlz W:$a), (CLZ $a)>;
def refuted_other_count : Pat<(cttz W:$a), (CLZ $a)>;

def LT : Binary<setlt, P, F>;
def unknown_on_nan : Pat<(i1 (setolt F:$a, F:$b)), (LT $a, $b)>;
def refuted_on_numbers : Pat<(i1 (setole F:$a, F:$b)), (LT $a, $b)>;

def DIV : Binary<udiv>;
def unknown_by_zero : Pat<(select (i1 (seteq W:$b, 0)), (i32 0), (udiv W:$a, (umax W:$b, 1))), (DIV $a, $b)>;
def refuted_signed : Pat<(sdiv W:$a, W:$b), (DIV $a, $b)>;

def STSH : Op<(outs), (ins W:$v, W:$n, W:$p), (store (shl W:$v, W:$n), W:$p)>;
def unknown_stored : Pat<(store (shl W:$v, (and W:$n, 31)), W:$p), (STSH $v, $n, $p)>;

def near : PatFrag<(ops node:$p), (load node:$p)> { let IsLoad = true; let AddressSpaces = [1]; }
def LDNEAR : Unary<near, W, W>;
def unknown_other_space : Pat<(i32 (load W:$p)), (LDNEAR $p)>;
