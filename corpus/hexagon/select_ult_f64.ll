; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x3ff0000000000000, got 0x0000000000000000
; signature: wrong result
; counterexample: {"arguments": {"a": "0x7ff8000000000000", "b": "0x0000000000000000", "c": "0x0000000000000000"}, "expected": "0x3ff0000000000000", "actual": "0x0000000000000000"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects F2_dfcmpgt CONST64 C2_vmux; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of select: fcmp
; expect: LLVM 19: refuted: wrong code in the lowering of select: fcmp
; expect: LLVM 22: refuted: wrong code in the lowering of select: fcmp
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as select_ult_f32.
target triple = "hexagon-unknown-linux-musl"

define double @f(double %a, double %b, double %c) {
  %v1 = fcmp ult double %a, %b
  %v2 = select i1 %v1, double 1.000000e+00, double %c
  ret double %v2
}
