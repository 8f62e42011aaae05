; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: undecided
; expect: LLVM 19: undecided
; expect: LLVM 22: refuted: bad clause: the clause at _ lies past the end of the code
; expect: native 0: passes
; RUN: backstop replay %s

; Predicated instructions are left between the control-flow words, in no clause.
declare i16 @llvm.abs.i16(i16, i1 immarg)

define amdgpu_kernel void @f(i16 %a, ptr addrspace(1) %b, i1 %c) {
entry:
  br i1 %c, label %block1, label %block2

block1:
  %v1 = sdiv i16 %a, 14
  br label %block3

block2:
  %v2 = call i16 @llvm.abs.i16(i16 %a, i1 false)
  br label %block3

block3:
  %v3 = phi i16 [ %v1, %block1 ], [ %v2, %block2 ]
  store i16 %v3, ptr addrspace(1) %b, align 2
  ret void
}
