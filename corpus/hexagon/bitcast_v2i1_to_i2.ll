; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x2, got 0x0
; signature: wrong result
; counterexample: {"arguments": {"a": "<0x00000000, 0x00000001>"}, "expected": "0x2", "actual": "0x0"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects A2_tfrpi A2_vcmpweq C2_not C2_tfrpr; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of a mask as bits
; expect: LLVM 19: refuted: wrong code in the lowering of a mask as bits
; expect: LLVM 22: refuted: wrong code in the lowering of a mask as bits
; expect: native 0: passes
; RUN: backstop replay %s

; The cast goes through memory, so this is the same bug as load_v4i1_packed.
target triple = "hexagon-unknown-linux-musl"

define i2 @f(<2 x i32> %a) {
  %v1 = icmp ne <2 x i32> %a, zeroinitializer
  %v2 = bitcast <2 x i1> %v1 to i2
  ret i2 %v2
}
