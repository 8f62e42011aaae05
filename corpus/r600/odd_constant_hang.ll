; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: crashed: hang
; expect: LLVM 19: crashed: hang
; expect: LLVM 22: crashed: hang
; expect: native 0: passes
; RUN: backstop replay %s

; Padding an odd address in the code section to a multiple of 2 with 4-byte no-ops never ends.
@byte = addrspace(4) constant i8 1, align 1
@half = addrspace(4) constant i16 1, align 2

define amdgpu_kernel void @f() {
  ret void
}
