; backstop-format: 1
; flags: -mtriple=r600 -mcpu=redwood -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; R8: a branch on a float predicate.
define amdgpu_kernel void @f(ptr addrspace(1) %out, float %a, i32 %b) {
entry:
  %c = fcmp ogt float %a, 1.0
  br i1 %c, label %yes, label %exit
yes:
  store i32 %b, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}
