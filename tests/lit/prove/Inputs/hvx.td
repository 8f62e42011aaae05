// A few HVX instructions, at both lengths.
include "hexagon.td"

def UseHVX : Predicate<"HST->useHVXOps()">;
def UseHVXV62 : Predicate<"HST->useHVXV62Ops()">;
def UseHVXV68 : Predicate<"HST->useHVXV68Ops()">;
def UseHVX64B : Predicate<"HST->useHVX64BOps()">;
def UseHVX128B : Predicate<"HST->useHVX128BOps()">;
def Hvx64 : HwMode<[UseHVX64B]>;
def Hvx128 : HwMode<[UseHVX128B]>;

class ByLength<ValueType short, ValueType long>
    : ValueTypeByHwMode<[Hvx64, Hvx128, DefaultMode], [short, long, short]>;
def Bytes : ByLength<v64i8, v128i8>;
def Halves : ByLength<v32i16, v64i16>;
def Words : ByLength<v16i32, v32i32>;
def Floats : ByLength<v16f32, v32f32>;
def HalfPair : ByLength<v64i16, v128i16>;
def ByteMask : ByLength<v64i1, v128i1>;
def WordMask : ByLength<v16i1, v32i1>;
def HvxVR : RegisterClass<"Hexagon", [Bytes, Halves, Words, Floats], 512, (add R0)>;
def HvxWR : RegisterClass<"Hexagon", [HalfPair], 1024, (add R0)>;
def HvxQR : RegisterClass<"Hexagon", [ByteMask, WordMask], 128, (add R0)>;
def vsub_lo : SubRegIndex<-1, -1>;
def vsub_hi : SubRegIndex<-1, -1>;
def s4_0Imm : Operand<i32>;

class VV<string syntax> : I<syntax, (outs HvxVR:$Vd32), (ins HvxVR:$Vu32, HvxVR:$Vv32)>;
class VR<string syntax> : I<syntax, (outs HvxVR:$Vd32), (ins HvxVR:$Vu32, R:$Rt32)>;
class QVV<string syntax> : I<syntax, (outs HvxQR:$Qd4), (ins HvxVR:$Vu32, HvxVR:$Vv32)>;
class QQ<string syntax> : I<syntax, (outs HvxQR:$Qd4), (ins HvxQR:$Qs4, HvxQR:$Qt4)>;
class Widen<string syntax> : I<syntax, (outs HvxWR:$Vdd32), (ins HvxVR:$Vu32)>;
class VLoad<string name>
    : I<"$Vd32 = "#name#"($Rt32+#$Ii)", (outs HvxVR:$Vd32), (ins R:$Rt32, s4_0Imm:$Ii)>;
class VStore<string name>
    : I<name#"($Rt32+#$Ii) = $Vs32", (outs), (ins R:$Rt32, s4_0Imm:$Ii, HvxVR:$Vs32)>;

def TFRSI : I<"$Rd32 = #$Ii", (outs R:$Rd32), (ins s32_0Imm:$Ii)>;
def VADDH : VV<"$Vd32.h = vadd($Vu32.h,$Vv32.h)">;
def VADDW : VV<"$Vd32.w = vadd($Vu32.w,$Vv32.w)">;
def VSUBW : VV<"$Vd32.w = vsub($Vu32.w,$Vv32.w)">;
def VMAXB : VV<"$Vd32.b = vmax($Vu32.b,$Vv32.b)">, Requires<[UseHVXV62]>;
def VPACKE : VV<"$Vd32.b = vpacke($Vu32.h,$Vv32.h)">;
def VPACKO : VV<"$Vd32.b = vpacko($Vu32.h,$Vv32.h)">;
def VSHUFFE : VV<"$Vd32.b = vshuffe($Vu32.b,$Vv32.b)">;
def VASRW : VR<"$Vd32.w = vasr($Vu32.w,$Rt32)">;
def VLSRW : VR<"$Vd32.uw = vlsr($Vu32.uw,$Rt32)">;
def VUNPACKB : Widen<"$Vdd32.h = vunpack($Vu32.b)">;
def VUNPACKUB : Widen<"$Vdd32.uh = vunpack($Vu32.ub)">;
def VSXTB : Widen<"$Vdd32.h = vsxt($Vu32.b)">;
def VGTH : QVV<"$Qd4 = vcmp.gt($Vu32.h,$Vv32.h)">;
def VGTW : QVV<"$Qd4 = vcmp.gt($Vu32.w,$Vv32.w)">;
def VGTUW : QVV<"$Qd4 = vcmp.gt($Vu32.uw,$Vv32.uw)">;
def QXOR : QQ<"$Qd4 = xor($Qs4,$Qt4)">;
def VANDVRT : I<"$Qd4 = vand($Vu32,$Rt32)", (outs HvxQR:$Qd4), (ins HvxVR:$Vu32, R:$Rt32)>;
def VMUX : I<"$Vd32 = vmux($Qt4,$Vu32,$Vv32)", (outs HvxVR:$Vd32),
             (ins HvxQR:$Qt4, HvxVR:$Vu32, HvxVR:$Vv32)>;
def VLD : VLoad<"vmem">;
def VLDU : VLoad<"vmemu">;
def VST : VStore<"vmem">;
def VSTU : VStore<"vmemu">;
def PS_vsplatrh : I<"", (outs HvxVR:$Vd), (ins R:$Rs)>;
def PS_vsplatrw : I<"", (outs HvxVR:$Vd), (ins R:$Rs)>;
def PS_vsplatiw : I<"", (outs HvxVR:$Vd), (ins s32_0Imm:$Ii)>;
def QADD : VV<"$Vd32.qf32 = vadd($Vu32.sf,$Vv32.sf)">;
def QSUB : VV<"$Vd32.qf32 = vsub($Vu32.sf,$Vv32.sf)">;
def QCONV : I<"$Vd32.sf = $Vu32.qf32", (outs HvxVR:$Vd32), (ins HvxVR:$Vu32)>;
def V6_vgtsf : QVV<"$Qd4 = vcmp.gt($Vu32.sf,$Vv32.sf)">;
def V6_veqw : QVV<"$Qd4 = vcmp.eq($Vu32.w,$Vv32.w)">;
def V6_vgtw : QVV<"$Qd4 = vcmp.gt($Vu32.w,$Vv32.w)">;
def V6_vand : VV<"$Vd32 = vand($Vu32,$Vv32)">;
def V6_vmaxw : VV<"$Vd32.w = vmax($Vu32.w,$Vv32.w)">;
def V6_pred_and_n : QQ<"$Qd4 = and($Qs4,!$Qt4)">;

def VHigh : OutPatFrag<(ops node:$w), (EXTRACT_SUBREG $w, vsub_hi)>;
def VLow : OutPatFrag<(ops node:$w), (EXTRACT_SUBREG $w, vsub_lo)>;
def VPair : OutPatFrag<(ops node:$h, node:$l), (REG_SEQUENCE HvxWR, $h, vsub_hi, $l, vsub_lo)>;

def vasr : SDNode<"HexagonISD::VASR", SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisVT<2, i32>]>>;
class Vectors<int width> : PatLeaf<(i32 imm), "int32_t V = N->getSExtValue();"
  # "int32_t Size = HRI->getSpillSize(Hexagon::HvxVRRegClass);"
  # "return V % Size == 0 && isInt<" # width # ">(V / Size);">;
def vectors4 : Vectors<4>;
def vectors5 : Vectors<5>;
def alignedload : PatFrag<(ops node:$a), (load $a), [{
  return isAlignedMemNode(cast<MemSDNode>(N));
}]>;
def alignedstore : PatFrag<(ops node:$v, node:$a), (store $v, $a), [{
  StoreSDNode *St = cast<StoreSDNode>(N);
  return St->getAlign() >= St->getMemoryVT().getStoreSize();
}]>;
