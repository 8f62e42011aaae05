; Only some chips have a fused multiply-add.
; RUN: backstop validate %s --backend native --mcpu cypress
; RUN: %exits 3 backstop validate %s --backend native --mcpu redwood | FileCheck %s
; CHECK: unsupported: {{.*}}what needs the library routine fmaf

target triple = "r600--"

define amdgpu_kernel void @f(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %r = call float @llvm.fma(float %a, float %b, float %c)
  store float %r, ptr addrspace(1) %out
  ret void
}
