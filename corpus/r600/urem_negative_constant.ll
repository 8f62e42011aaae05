; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: refuted: wrong code in the lowering of urem on r600: and
; expect: LLVM 19: refuted: wrong code in the lowering of urem on r600: and
; expect: LLVM 22: refuted: wrong code in the lowering of urem on r600: and
; expect: native 0: undecided
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000002", "b": "0x200b9000"}, "address": "0x200b9000", "expected": "0x00000001", "actual": "0x00000017"}

; A dividend with many sign bits is divided as if it had 24 bits, though the division is unsigned.
define amdgpu_kernel void @f(i32 %a, ptr addrspace(1) %b) {
  %v1 = and i32 %a, 31
  %v2 = urem i32 -9, %v1
  store i32 %v2, ptr addrspace(1) %b, align 4
  ret void
}
