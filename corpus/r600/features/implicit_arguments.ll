; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; What the driver puts after a kernel's own arguments.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i8 %last) {
  %base = call ptr addrspace(7) @llvm.r600.implicitarg.ptr()
  %p = getelementptr i32, ptr addrspace(7) %base, i32 1
  %r = load i32, ptr addrspace(7) %p
  store i32 %r, ptr addrspace(1) %out
  ret void
}

declare ptr addrspace(7) @llvm.r600.implicitarg.ptr()
