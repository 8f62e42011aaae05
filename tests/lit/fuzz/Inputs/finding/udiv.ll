; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x00000003, got 0x00000004
; signature: wrong result
; counterexample: {"arguments": {"a": "0x00000006", "b": "0x00000002"}, "expected": "0x00000003", "actual": "0x00000004"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; RUN: backstop validate -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 %s
; origin: gen --seed 41940591399
; bucket: wrong code for udiv i32
; instructions: 2
; found: 2026-12-25T19:59:07Z
; elapsed: 9.5

target triple = "hexagon-unknown-linux-musl"

define i32 @f(i32 %a, i32 %b) {
  %v1 = udiv i32 %a, %b
  ret i32 %v1
}
