; backstop-format: 1
; flags: -mtriple=r600-- -mcpu=redwood -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x200dc008: expected 0x03, got 0x00
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x0000000000000002", "b": "0x200dc000", "c": "0x200dc008", "d": "0x03"}, "address": "0x200dc008", "expected": "0x03", "actual": "0x00"}
; llc: llc-22 -mtriple=r600-- -mcpu=redwood -O2 %s
; cause: the pass 'machine-scheduler', by -opt-bisect-limit; -disable-cgp avoids it; at -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code after the pass 'machine-scheduler' on r600
; expect: LLVM 19: refuted: wrong code after the pass 'machine-scheduler' on r600
; expect: LLVM 22: refuted: wrong code from the pass 'machine-scheduler' on r600: set
; expect: native 0: undecided
; RUN: backstop replay %s

; The fetch of %d is scheduled after the branch has set the active mask, so a work-item that skips the branch
; never gets it.
target triple = "r600--"

define amdgpu_kernel void @f(i64 %a, ptr addrspace(1) %b, ptr addrspace(1) %c, i8 %d) {
  %v1 = sdiv i64 14, %a
  store i64 %v1, ptr addrspace(1) %b, align 8
  store i8 %d, ptr addrspace(1) %c, align 1
  ret void
}
