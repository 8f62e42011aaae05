// Rules against the Hexagon model, and their witnesses.
// RUN: %S/Inputs/named-for-verdicts.sh %s -I %S/Inputs
// RUN: rm -rf %t && export FAULT_IR='s/fcmp ult/fcmp uge/; s/llvm.fshl/llvm.fshr/'
// RUN: %exits 1 backstop prove -j1 --no-cache %s -I %S/Inputs --witnesses %t/new --backend faulty-llc | FileCheck %s
// RUN: backstop validate -j1 %t/new/model.td-*-proved_*.ll | FileCheck %s --check-prefix=RIGHT
// RUN: %exits 1 backstop validate -j1 %t/new/model.td-*-refuted_select.ll --backend faulty-llc
// RIGHT: 6 functions: 6 proved
include "hexagon.td"

def proved_scaled : Pat<(add R:$a, (shl R:$b, u3:$k)), (ADDASL $a, $b, imm:$k)>;
def proved_load : Pat<(i32 (sextloadi16 (add R:$p, by2:$k))), (LDH $p, imm:$k)>;
def proved_store : Pat<(truncstorei16 i32:$v, (add R:$p, by2:$k)), (STH $p, imm:$k, $v)>;
def proved_pair : Pat<(i64 (sext i32:$a)), (Pair (ASRI $a, 31), $a)>;

// An instruction's own Pattern is a rule when there is a model to hold it against, and only then.
let Pattern = [(set R:$Rd32, (smin R:$Rs32, R:$Rt32))] in {
  def proved_own : RR<"min">;
  def refuted_own : RR<"minu">;
  def unsupported_own : RR<"nonesuch">;
}
// CHECK: model.td:[[@LINE-3]]: refuted_own: refuted: the results differ
// CHECK: unsupported_own: unsupported: its instruction has no model, and a rule is not proved from itself

// CHECK:      model.td:[[@LINE+13]]: refuted_select: refuted: the results differ
// CHECK-NEXT:   rule      (select (i1 (setult f32:$a, f32:$b)), f32:$x, f32:$y)
// CHECK-NEXT:   becomes   (MUX (FGT $b, $a), $x, $y)
// CHECK-NEXT:   operands  $a = f32 0x
// CHECK:        expected  0x
// CHECK-NEXT:   actual    0x
// CHECK-NEXT:   witness   miscompiled by LLVM
// CHECK:                  define float @witness(
// CHECK-NEXT:               fcmp ult float
// CHECK-NEXT:               select i1
// CHECK-NEXT:               ret float
// CHECK-NEXT:             }
// CHECK-NEXT:   saved as  {{.*}}refuted_select.ll
def refuted_select : Pat<(select (i1 (setult f32:$a, f32:$b)), f32:$x, f32:$y), (MUX (FGT $b, $a), $x, $y)>;

// CHECK: refuted_funnel: refuted: the results differ
// CHECK: witness   miscompiled by LLVM
def refuted_funnel : Pat<(fshl i32:$a, i32:$b, i32:$n), (High (ASLP (Pair $a, $b), $n))>;

// CHECK: refuted_field: refuted: the u3_0Imm field of ADDASL cannot hold 0x0000000
// CHECK: witness   did not reach the fault
def refuted_field : Pat<(add R:$a, (shl R:$b, u4:$k)), (ADDASL $a, $b, imm:$k)>;

// CHECK: refuted_form: refuted: $Ii of ASLI is given a register, and takes an immediate
def refuted_form : Pat<(shl i32:$a, i32:$b), (ASLI $a, $b)>;

// CHECK: refuted_alignment: refuted: LDW traps: its address is misaligned
def refuted_alignment : Pat<(or (i32 (zextloadi16 R:$p)), (shl (i32 (zextloadi16 (add R:$p, 2))), (i32 16))),
                            (LDW $p, 0)>;

def HvxVR : RegisterClass<"Hexagon", [v16i32], 512, (add R0)>;
def V6_add : I<"$Vd32.w = vadd($Vu32.w,$Vv32.w)", (outs HvxVR:$Vd32), (ins HvxVR:$Vu32, HvxVR:$Vv32)>;
def proved_hvx : Pat<(add HvxVR:$a, HvxVR:$b), (V6_add $a, $b)>;

// CHECK-NOT:  proved_hvx
// CHECK:      kind rules proved refuted vacuous unknown unsupported
// CHECK-NEXT: generic 12 5 6 0 0 1
// CHECK-NEXT: hvx-generic 1 1 0 0 0 0
// CHECK:      Witnesses of the refuted rules:
// CHECK-NEXT: 4 not-reached
// CHECK-NEXT: 2 miscompiled
// CHECK:      What blocks the undecided rules:
// CHECK:      1 its instruction has no model
// CHECK:      13 rules: 6 proved, 6 refuted, 1 unsupported
