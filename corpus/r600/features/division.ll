; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: undecided
; expect: LLVM 16: undecided
; expect: LLVM 19: undecided
; expect: LLVM 22: undecided
; RUN: backstop replay %s

; Division by a variable, which the chip makes of a reciprocal.
define amdgpu_kernel void @unsigned(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %q = udiv i32 %a, %b
  %r = urem i32 %a, %b
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %q, ptr addrspace(1) %out
  store i32 %r, ptr addrspace(1) %second
  ret void
}

define amdgpu_kernel void @signed(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  %r = srem i32 %a, %b
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %q, ptr addrspace(1) %out
  store i32 %r, ptr addrspace(1) %second
  ret void
}

define amdgpu_kernel void @float(ptr addrspace(1) %out, float %a, float %b) {
  %q = fdiv arcp afn float %a, %b
  store float %q, ptr addrspace(1) %out
  ret void
}
