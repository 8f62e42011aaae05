; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x00000000, got 0x00000002
; signature: wrong result
; counterexample: {"arguments": {"a": "0x00000002", "b": "0x00000002"}, "expected": "0x00000000", "actual": "0x00000002"}
; qemu: confirmed
; llc: faulty-llc -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_or; at -O0 -O1 -O2 -O3
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: refuted: wrong code for xor i32
; RUN: backstop replay %s

target triple = "hexagon-unknown-linux-musl"

define i32 @f(i32 %a, i32 %b) {
  %v1 = xor i32 %a, %b
  ret i32 %v1
}
