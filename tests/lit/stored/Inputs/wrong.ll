; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: wrong
; verdict: refuted
; reason: the result: expected 0x00000000, got 0x00000002
; signature: wrong result
; counterexample: {"arguments": {"a": "0x00000002", "b": "0x00000002"}, "expected": "0x00000000", "actual": "0x00000002"}
; qemu: confirmed
; llc: faulty-llc -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; RUN: backstop validate -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 %s

target triple = "hexagon-unknown-linux-musl"

define i32 @wrong(i32 %a, i32 %b) {
  %v1 = xor i32 %a, %b
  ret i32 %v1
}
