; backstop-format: 1
; flags: -mtriple=r600-mesa-mesa3d -mcpu=redwood -O2
; expect: LLVM 16: refuted: wrong code in the lowering of store on r600: mov
; expect: LLVM 19: refuted: wrong code in the lowering of store on r600: mov
; expect: LLVM 22: refuted: wrong code in the lowering of store on r600: mov
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"out": "0x200bf000"}, "launch": {"ngroups.x": "0x00000003"}, "address": "0x200bf000", "expected": "0x00000003", "actual": "0x2009f000"}

; For this triple the arguments are read from byte 0, where Mesa puts the launch's sizes
; (evergreen_compute.c). The number of groups is still read from there too, so no driver could
; make both right.
target triple = "r600-mesa-mesa3d"

define amdgpu_kernel void @f(ptr addrspace(1) %out) {
  %groups = call i32 @llvm.r600.read.ngroups.x()
  store i32 %groups, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.r600.read.ngroups.x()
