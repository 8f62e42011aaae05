; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=r600 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.sin on r600
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.sin on r600
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.sin on r600
; expect: native 0: undecided
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "<0x40000000, 0x00000000, 0x00000000, 0x40400000>"}, "address": "@r600.pixel", "expected": "0x3f68c7b7", "actual": "0x3f7bb2e5"}

; The first generation takes an angle in radians, so Mesa multiplies the operand by 2 pi
; (r600_shader.c). Here the operand is left in turns, and the result is multiplied by pi.
target triple = "r600--"

define amdgpu_ps void @f(<4 x float> inreg %a) {
  %x = extractelement <4 x float> %a, i32 0
  %sine = call float @llvm.sin.f32(float %x)
  %r = insertelement <4 x float> zeroinitializer, float %sine, i32 0
  call void @llvm.r600.store.swizzle(<4 x float> %r, i32 0, i32 0)
  ret void
}

declare float @llvm.sin.f32(float)
declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
