; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Only the first of these has the bounds of the clamp modifier.
define amdgpu_kernel void @f(ptr addrspace(1) %out, float %x) {
  %raised = call nnan float @llvm.maxnum.f32(float %x, float 0.0)
  %unit = call float @llvm.minnum.f32(float %raised, float 1.0)
  store float %unit, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @wider(ptr addrspace(1) %out, float %x) {
  %raised = call nnan float @llvm.maxnum.f32(float %x, float 0.0)
  %r = call float @llvm.minnum.f32(float %raised, float 2.0)
  store float %r, ptr addrspace(1) %out
  ret void
}
