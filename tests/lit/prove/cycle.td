// An intrinsic means its instruction, whose Pattern may name that intrinsic. An edit to the
// instruction must reach every rule of the intrinsic, whichever of the two was hashed first.
// RUN: rm -rf %t && export XDG_CACHE_HOME=%t
// RUN: backstop prove -j1 %s -I %S/Inputs --rule first --rule last
// RUN: %exits 1 backstop prove -j1 %s -I %S/Inputs --rule first --rule last -DEDITED | FileCheck %s
// CHECK: last: refuted
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "hexagon.td"

let TargetPrefix = "hexagon" in
def int_hexagon_JOIN : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;

let Pattern = [(set R:$Rd32, (int_hexagon_JOIN R:$Rs32, R:$Rt32))] in {
#ifdef EDITED
  def JOIN : RR<"xor">;
#else
  def JOIN : RR<"or">;
#endif
}
def first : Pat<(and R:$a, R:$a), (JOIN $a, (XOR $a, $a))>;
def last : Pat<(int_hexagon_JOIN R:$a, R:$b), (OR $a, $b)>;
