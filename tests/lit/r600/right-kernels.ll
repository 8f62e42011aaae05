; Right code that is near to what wrong-kernels.test holds.
; RUN: %exits 3 backstop validate %s -j1 --timeout 60 | FileCheck %s
; RUN: %exits 3 backstop validate %s -j1 --timeout 60 --backend native | FileCheck %s
target triple = "r600--"

; CHECK: never_run: vacuous
define void @never_run() {
  unreachable
}

define amdgpu_kernel void @read_after_acquire(ptr addrspace(1) %out, ptr addrspace(3) %p) {
  %old = atomicrmw add ptr addrspace(3) %p, i32 1 acquire
  %q = getelementptr i32, ptr addrspace(3) %p, i32 4
  %data = load i32, ptr addrspace(3) %q
  %sum = add i32 %old, %data
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @fixed_address(i32 %a) {
  store i32 %a, ptr addrspace(1) inttoptr (i32 u0x08000000 to ptr addrspace(1))
  ret void
}

; The native backend adds the operands to get a NaN, and drops a sum that may be a denormal.
define amdgpu_kernel void @unused_sum(ptr addrspace(1) %out, float %x, float %y) {
  %r = call float @llvm.maximum.f32(float %x, float %y)
  store float %r, ptr addrspace(1) %out
  ret void
}

; CHECK: 4 functions: 3 proved
