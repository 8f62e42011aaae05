; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: refuted: no end of program: the control flow runs on into a clause, or off the end of the code
; expect: LLVM 19: refuted: no end of program: the control flow runs on into a clause, or off the end of the code
; expect: LLVM 22: refuted: no end of program: the control flow runs on into a clause, or off the end of the code
; expect: native 0: passes
; RUN: backstop replay %s

; The only control-flow word is an ALU word, which has no END_OF_PROGRAM bit (Mesa,
; sb_bc_fmt_def.inc). Its clause's address is left at 0, too.
define amdgpu_kernel void @f(ptr addrspace(3) %p, i32 %a) {
  store i32 %a, ptr addrspace(3) %p
  ret void
}
