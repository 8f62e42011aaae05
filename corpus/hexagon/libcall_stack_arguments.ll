; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x0888888888888888888888888888887f, got 0x00000000000000000000000000000001
; signature: wrong result
; counterexample: {"arguments": {"a": "0xfffffffffffffffffffffffffffffeff", "b": "0xfffffffffffffffffffffffffffffeff", "c": "0xffffffffffffffffffffffffffffffda"}, "expected": "0x0888888888888888888888888888887f", "actual": "0x00000000000000000000000000000001"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects L2_loadrd_io A2_tfrpi S2_storerd_io CONST64 PS_fi J2_call L2_loadrub_io A2_tfrsi; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of two library calls with stack arguments
; expect: LLVM 19: refuted: wrong code in the lowering of two library calls with stack arguments
; expect: LLVM 22: refuted: wrong code in the lowering of two library calls with stack arguments
; expect: native 0: passes
; RUN: backstop replay %s

; Stack arguments are stored before the call sequence starts, so equal stores for two library calls become
; one, which a call in between overwrites.
target triple = "hexagon-unknown-linux-musl"

define i128 @f(i128 %a, i128 %b, i128 %c) {
  %v1 = udiv i128 %a, 249
  %v2 = urem i128 %b, %c
  %v3 = and i128 %v1, 255
  %v4 = udiv i128 %v2, %v3
  ret i128 %v4
}
