; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; expect: LLVM 16: refuted: wrong code in the lowering of sdiv on r600: ashr
; expect: LLVM 19: refuted: wrong code in the lowering of sdiv on r600: ashr
; expect: LLVM 22: refuted: wrong code in the lowering of sdiv on r600: ashr
; expect: native 0: undecided
; RUN: backstop replay %s
; counterexample: {"arguments": {"out": "0x20061000", "a": "0x80000000", "b": "0xffffffd1"}, "address": "0x20061000", "expected": "0x00800000", "actual": "0xff800000"}

; -2^23 / -1 is 2^23, which needs 25 bits. The last two shifts cut the quotient to 24.
define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %x = ashr i32 %a, 8
  %y = ashr i32 %b, 8
  %r = sdiv i32 %x, %y
  store i32 %r, ptr addrspace(1) %out
  ret void
}
