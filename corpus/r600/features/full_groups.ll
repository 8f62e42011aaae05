; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Enough three-operand work to fill the trans slot, with a constant in each place.
define amdgpu_kernel void @last(ptr addrspace(1) %p) {
  %v = load <8 x i32>, ptr addrspace(1) %p
  %w = shufflevector <8 x i32> %v, <8 x i32> poison, <8 x i32> <i32 3, i32 6, i32 0, i32 5, i32 7, i32 2, i32 1, i32 4>
  %is_zero = icmp eq <8 x i32> %v, zeroinitializer
  %r = select <8 x i1> %is_zero, <8 x i32> %w, <8 x i32> splat (i32 77)
  store <8 x i32> %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @middle(ptr addrspace(1) %p) {
  %v = load <8 x i32>, ptr addrspace(1) %p
  %w = shufflevector <8 x i32> %v, <8 x i32> poison, <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 0>
  %is_zero = icmp eq <8 x i32> %v, zeroinitializer
  %r = select <8 x i1> %is_zero, <8 x i32> splat (i32 77), <8 x i32> %w
  store <8 x i32> %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @first(ptr addrspace(1) %p, i32 %k) {
  %v = load <8 x i32>, ptr addrspace(1) %p
  %w = shufflevector <8 x i32> %v, <8 x i32> poison, <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 0>
  %is_zero = icmp eq i32 %k, 0
  %r = select i1 %is_zero, <8 x i32> %v, <8 x i32> %w
  store <8 x i32> %r, ptr addrspace(1) %p
  ret void
}

define amdgpu_kernel void @none(ptr addrspace(1) %p) {
  %v = load <8 x i32>, ptr addrspace(1) %p
  %w = shufflevector <8 x i32> %v, <8 x i32> poison, <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 0>
  %u = shufflevector <8 x i32> %v, <8 x i32> poison, <8 x i32> <i32 6, i32 7, i32 0, i32 1, i32 2, i32 3, i32 4, i32 5>
  %is_zero = icmp eq <8 x i32> %v, zeroinitializer
  %r = select <8 x i1> %is_zero, <8 x i32> %w, <8 x i32> %u
  store <8 x i32> %r, ptr addrspace(1) %p
  ret void
}
