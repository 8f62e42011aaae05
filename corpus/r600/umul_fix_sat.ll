; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; counterexample: {"arguments": {"a": "<0x00000000, 0x00000002, 0x00000000, 0x00000000>"}, "address": "@r600.pixel", "expected": "0x98b5e221", "actual": "0xffffffff"}
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.umul.fix.sat on r600
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.umul.fix.sat on r600
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.umul.fix.sat on r600
; expect: native 0: undecided
; RUN: backstop replay %s

; The test for overflow reads the product's third dword, and the fourth is never computed. By the
; LangRef a result that fits is not saturated.
target triple = "r600--"

@g = addrspace(4) constant [16 x i8] c"\D1>\1A\22^\8BI\17\08\A6\82\BB\12E\84W", align 8

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

define amdgpu_ps void @f(<4 x i32> inreg %a) {
  %v1 = load i64, ptr addrspace(4) @g, align 8
  %v2 = bitcast <4 x i32> %a to i128
  %v3 = trunc i128 %v2 to i64
  %v4 = call i64 @llvm.umul.fix.sat.i64(i64 %v1, i64 %v3, i32 53)
  %v5 = trunc i64 %v4 to i32
  %v6 = bitcast i32 %v5 to float
  %v7 = insertelement <4 x float> zeroinitializer, float %v6, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %v7, i32 0, i32 0)
  ret void
}

declare i64 @llvm.umul.fix.sat.i64(i64, i64, i32 immarg)
