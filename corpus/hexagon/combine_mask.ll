; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x0ffff000, got 0xffff0000
; signature: wrong result
; counterexample: {"arguments": {"a": "0xfffffffe", "b": "0x00000000"}, "expected": "0x0ffff000", "actual": "0xffff0000"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_combine_hh; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of or: combine
; expect: LLVM 19: refuted: wrong code in the lowering of or: combine
; expect: LLVM 22: refuted: wrong code in the lowering of or: combine
; expect: native 0: passes
; RUN: backstop replay %s

; The rule's mask is 0x0ffff000, and combine keeps 0xffff0000.
target triple = "hexagon-unknown-linux-musl"

define i32 @f(i32 %a, i32 %b) {
  %v1 = and i32 %a, 268431360
  %v2 = lshr i32 %b, 16
  %v3 = or i32 %v1, %v2
  ret i32 %v3
}
