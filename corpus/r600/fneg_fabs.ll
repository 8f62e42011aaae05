; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; R4: source modifiers.
define amdgpu_kernel void @f(ptr addrspace(1) %out, float %a) {
  %b = call float @llvm.fabs.f32(float %a)
  %r = fneg float %b
  store float %r, ptr addrspace(1) %out
  ret void
}

declare float @llvm.fabs.f32(float)
