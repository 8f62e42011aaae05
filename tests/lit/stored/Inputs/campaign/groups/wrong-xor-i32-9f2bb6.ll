; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x00000002, got 0x00000003
; signature: wrong result
; counterexample: {"arguments": {"a": "0x00000001", "b": "0x00000003"}, "expected": "0x00000002", "actual": "0x00000003"}
; qemu: confirmed
; llc: faulty-llc -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; RUN: backstop validate -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 %s

target triple = "hexagon-unknown-linux-musl"

define i32 @f(i32 %a, i32 %b) {
  %v1 = xor i32 %b, %a
  ret i32 %v1
}
