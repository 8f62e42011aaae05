; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O0
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x02000830: expected 0x0000000200000002, got 0x0000000000000000
; signature: wrong memory
; counterexample: {"arguments": {"a": "<0x0000, 0x0000, 0x0000, 0x0000>"}, "address": "0x02000830", "expected": "0x0000000200000002", "actual": "0x0000000000000000"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O0 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects S2_storerd_io; at -O0
; expect: LLVM 16: refuted: wrong code in the lowering of a thread_local(localexec) global
; expect: LLVM 19: refuted: wrong code in the lowering of a thread_local(localexec) global
; expect: LLVM 22: refuted: wrong code in the lowering of a thread_local(localexec) global
; expect: native 0: passes
; RUN: backstop replay %s

; Folding an offset into the symbol drops its @TPREL, so the whole address is added to the thread pointer.
target triple = "hexagon-unknown-linux-musl"

@g = thread_local(localexec) global [16 x i32] zeroinitializer, align 8

define void @f(<4 x i16> %a) {
  %v1 = getelementptr i32, ptr @g, i32 8
  store <4 x i16> %a, ptr %v1, align 8
  ret void
}
