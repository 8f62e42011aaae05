; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; A table of padded structs, read by field.
%row = type { i8, i32, <2 x i16> }

@rows = internal addrspace(4) constant [2 x %row] [%row { i8 -1, i32 2, <2 x i16> <i16 3, i16 -4> }, %row { i8 5, i32 6, <2 x i16> <i16 7, i16 8> }]

define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %i, i32 %j) {
  %p = getelementptr [2 x %row], ptr addrspace(4) @rows, i32 0, i32 %i, i32 2, i32 %j
  %half = load i16, ptr addrspace(4) %p
  %r = sext i16 %half to i32
  store i32 %r, ptr addrspace(1) %out
  ret void
}
