; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; The clamp folds into the instruction that makes its operand, unless something else reads that.
define amdgpu_kernel void @folded(ptr addrspace(1) %out, float %x, float %y) {
  %product = fmul float %x, %y
  %raised = call nnan float @llvm.maxnum.f32(float %product, float 0.0)
  %unit = call float @llvm.minnum.f32(float %raised, float 1.0)
  store float %unit, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @shared(ptr addrspace(1) %out, ptr addrspace(1) %whole, float %x, float %y) {
  %sum = fadd float %x, %y
  %raised = call nnan float @llvm.maxnum.f32(float %sum, float 0.0)
  %unit = call float @llvm.minnum.f32(float %raised, float 1.0)
  store float %unit, ptr addrspace(1) %out
  store float %sum, ptr addrspace(1) %whole
  ret void
}

declare float @llvm.maxnum.f32(float, float)
declare float @llvm.minnum.f32(float, float)
