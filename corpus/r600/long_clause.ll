; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=cayman -O2
; expect: LLVM 16: refuted: bad clause: a group has more than five instructions, or runs past its clause
; expect: LLVM 19: refuted: bad clause: a group has more than five instructions, or runs past its clause
; expect: LLVM 22: refuted: bad clause: a group has more than five instructions, or runs past its clause
; expect: native 0: undecided
; RUN: backstop replay %s

; llc lists an ALU clause of 138 words. Its COUNT field has 7 bits (Mesa, sb_bc_fmt_def.inc), so
; the object says 10.
target triple = "r600--"

declare i128 @llvm.smul.fix.sat.i128(i128, i128, i32 immarg)

define amdgpu_kernel void @f(i128 %a, ptr addrspace(1) %b) {
  %v1 = call i128 @llvm.smul.fix.sat.i128(i128 %a, i128 -5896317590838943389264811839737701850, i32 0)
  store i128 %v1, ptr addrspace(1) %b, align 8
  ret void
}
