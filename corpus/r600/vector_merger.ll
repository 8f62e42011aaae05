; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; counterexample: {"arguments": {"a": "<0x00000000, 0x00000000, 0x00000000, 0x00000000>", "b": "<0x40000000, 0x00000000, 0x00000000, 0x00000000>"}, "address": "@r600.pixel", "expected": "0x00000000", "actual": "0x40000000"}
; expect: LLVM 22: refuted: wrong code from the pass 'vec-merger' on r600: mov
; expect: native 0: passes
; RUN: backstop replay %s

; The second export's X comes from T1.X, and the IR names lane 1, which is T1.Y. An export's
; selects name channels as they stand (Mesa, sb_bc_fmt_def.inc).
target triple = "r600--"

declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)

define amdgpu_vs void @f(<4 x float> inreg %a, <4 x float> inreg %b) {
  %v1 = extractelement <4 x float> %a, i32 0
  %v2 = extractelement <4 x float> %b, i32 1
  %v3 = bitcast float %v2 to i32
  %v4 = insertelement <4 x float> <float 1.000000e+00, float 0x4160000000000000, float 0.000000e+00, float 0.000000e+00>, float %v1, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %v4, i32 0, i32 0)
  %v5 = bitcast i32 %v3 to float
  %v6 = insertelement <4 x float> splat (float 0xC0A3727000000000), float %v5, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %v6, i32 0, i32 0)
  ret void
}
