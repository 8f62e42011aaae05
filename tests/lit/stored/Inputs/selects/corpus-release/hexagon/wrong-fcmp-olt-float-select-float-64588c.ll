; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 19.1.7
; function: f
; verdict: refuted
; reason: the result: expected 0x7fc00000, got 0x00000000
; signature: wrong result
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x7fc00000"}, "expected": "0x7fc00000", "actual": "0x00000000"}
; qemu: confirmed
; llc: /usr/bin/llc-19 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects F2_sfmin; at -O0 -O1 -O2 -O3
; expect: LLVM 19: refuted: wrong code for fcmp olt float, select float
; expect: LLVM 22: refuted: wrong code for fcmp olt float, select float
; RUN: backstop replay %s

target triple = "hexagon-unknown-linux-musl"

define float @f(float %a, float %b) {
  %v1 = fcmp olt float %a, %b
  %v2 = select i1 %v1, float %a, float %b
  ret float %v2
}
