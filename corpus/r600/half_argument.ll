; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Cannot select: f32,ch = load
; signature: Cannot select: f32,ch = load
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: f32,ch = load
; expect: LLVM 19: crashed: Cannot select: f32,ch = load
; expect: LLVM 22: crashed: Cannot select: f32,ch = load
; expect: native 0: passes
; RUN: backstop replay %s

; A half argument is loaded with a sign extension, which has no rule for floats.
target triple = "r600--"

define amdgpu_kernel void @f(ptr addrspace(1) %a, half %b) {
  store half %b, ptr addrspace(1) %a, align 2
  ret void
}
