; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; A private address that goes through memory may point to any slot.
define amdgpu_kernel void @first(ptr addrspace(1) %out, i32 %a, i32 %i) {
  %array = alloca [2 x i32], addrspace(5)
  %holder = alloca ptr addrspace(5), addrspace(5)
  %second = getelementptr i32, ptr addrspace(5) %array, i32 1
  store i32 5, ptr addrspace(5) %array
  store i32 %a, ptr addrspace(5) %second
  store volatile ptr addrspace(5) %array, ptr addrspace(5) %holder
  %base = load volatile ptr addrspace(5), ptr addrspace(5) %holder
  %p = getelementptr i32, ptr addrspace(5) %base, i32 %i
  %r = load i32, ptr addrspace(5) %p
  store i32 %r, ptr addrspace(1) %out
  ret void
}
