// An immediate beyond an intrinsic's range is excused only where the code cannot hold it either.
// RUN: %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
include "hexagon.td"

def WIDE : I<"$Rd32 = sub(#$Ii,$Rs32)", (outs R:$Rd32), (ins s32_0Imm:$Ii, R:$Rs32)>;
def TAKE : I<"$Rd32 = sub(#$Ii,$Rs32)", (outs R:$Rd32), (ins s8_0Imm:$Ii, R:$Rs32)>;
let TargetPrefix = "hexagon" in
def int_hexagon_TAKE : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
def Byte : SDNodeXForm<imm, [{
  return CurDAG->getSignedTargetConstant(int8_t(N->getSExtValue()), SDLoc(N), MVT::i32);
}]>;

def proved_itself : Pat<(int_hexagon_TAKE timm:$k, R:$a), (TAKE timm:$k, $a)>;
def proved_extended : Pat<(int_hexagon_TAKE timm:$k, R:$a), (WIDE timm:$k, $a)>;
def refuted_cut : Pat<(int_hexagon_TAKE timm:$k, R:$a), (WIDE (Byte timm:$k), $a)>;
