; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: crashed: IRREDUCIBLE_CFG, AMDGPU Control Flow Graph structurizer Pass
; expect: LLVM 19: crashed: IRREDUCIBLE_CFG, AMDGPU Control Flow Graph structurizer Pass
; expect: LLVM 22: crashed: IRREDUCIBLE_CFG, AMDGPU Control Flow Graph structurizer Pass
; expect: native 0: passes
; RUN: backstop replay %s

; A loop whose header is a loop of its own is called irreducible.
define amdgpu_kernel void @f(i1 %a, i1 %b) {
entry:
  br label %block1

block1:
  br i1 %b, label %block1, label %block2

block2:
  br i1 %a, label %block1, label %block3

block3:
  ret void
}
