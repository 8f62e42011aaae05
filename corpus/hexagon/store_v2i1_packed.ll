; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x200ba000: expected 0x02, got 0xf0
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x200ba000"}, "address": "0x200ba000", "expected": "0x02", "actual": "0xf0"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects S4_storeirb_io; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of a mask as bits
; expect: LLVM 19: refuted: wrong code in the lowering of a mask as bits
; expect: LLVM 22: refuted: wrong code in the lowering of a mask as bits
; expect: native 0: passes
; RUN: backstop replay %s

; All eight bits of the predicate are stored, not one for each lane. The same bug as load_v4i1_packed.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr %a) {
  store <2 x i1> <i1 false, i1 true>, ptr %a, align 1
  ret void
}
