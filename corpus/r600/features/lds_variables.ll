; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; Two variables in the LDS, of which one is indexed.
@row = internal addrspace(3) global [8 x i32] poison, align 4
@count = internal addrspace(3) global i32 poison, align 4

define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a, i32 %n) {
  %i = and i32 %n, 7
  %cell = getelementptr i32, ptr addrspace(3) @row, i32 %i
  store i32 %a, ptr addrspace(3) %cell
  store i32 %n, ptr addrspace(3) @count
  call void @llvm.r600.group.barrier()
  %x = load i32, ptr addrspace(3) %cell
  %y = load i32, ptr addrspace(3) @count
  %r = sub i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}
