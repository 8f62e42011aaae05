; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0xfffff7ff, got 0xfffff000
; signature: wrong result
; counterexample: {"arguments": {"a": "0x0000002b"}, "expected": "0xfffff7ff", "actual": "0xfffff000"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects CONST64 S2_asl_r_p; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of xor: asl
; expect: LLVM 19: refuted: wrong code in the lowering of xor: asl
; expect: LLVM 22: refuted: wrong code in the lowering of xor: asl
; expect: native 0: passes
; RUN: backstop replay %s

; ~(1 << n) becomes a rotate, and the mask on n is dropped. The same bug as fshl32_var.
target triple = "hexagon-unknown-linux-musl"

define i32 @f(i32 %a) {
  %v1 = and i32 %a, 31
  %v2 = shl i32 1, %v1
  %v3 = xor i32 %v2, -1
  ret i32 %v3
}
