; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Each work-item stores its group id at its own index.
define amdgpu_kernel void @f(ptr addrspace(1) %out) {
  %i = call i32 @llvm.r600.read.tidig.x()
  %r = call i32 @llvm.r600.read.tgid.y()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %r, ptr addrspace(1) %p
  ret void
}

declare i32 @llvm.r600.read.tidig.x()
declare i32 @llvm.r600.read.tgid.y()
