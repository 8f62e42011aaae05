; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x200bc000: expected 0x00000095, got 0xfffdffff
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x200bc000", "b": "0x00000001"}, "address": "0x200bc000", "expected": "0x00000095", "actual": "0xfffdffff"}
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: the pass 'machine-scheduler', by -opt-bisect-limit; -enable-misched=false avoids it; at -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code after the pass 'machine-scheduler' on r600
; expect: LLVM 19: refuted: wrong code after the pass 'machine-scheduler' on r600
; expect: LLVM 22: refuted: wrong code from the pass 'machine-scheduler' on r600: mov
; expect: native 0: passes
; RUN: backstop replay %s

; A vector is copied lane by lane into registers that overlap it, and the first MOV overwrites the second's
; source.
target triple = "r600--"

define amdgpu_kernel void @f(ptr addrspace(1) %a, i32 %b) {
  %v1 = extractelement <2 x i32> <i32 -131073, i32 149>, i32 %b
  store i32 %v1, ptr addrspace(1) %a, align 4
  ret void
}
