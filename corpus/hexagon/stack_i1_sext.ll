; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x00000000, got 0xffffff80
; signature: wrong result
; counterexample: {"arguments": {"a": "<0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000, 0x00000000>", "b": "0x0"}, "registers": {"sp+8": "0xe0d7d180"}, "expected": "0x00000000", "actual": "0xffffff80"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: the pass 'hexagon-isel', by -opt-bisect-limit; it selects L2_loadrub_io A2_subri; at -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of an i1 argument on the stack
; expect: LLVM 19: refuted: wrong code in the lowering of an i1 argument on the stack
; expect: LLVM 22: refuted: wrong code in the lowering of an i1 argument on the stack
; expect: native 0: passes
; RUN: backstop replay %s

; An i1 argument on the stack is taken to be 0 or 1, but LLVM's own callers leave its other bits as they are.
target triple = "hexagon-unknown-linux-musl"

define i32 @f(<8 x i32> %a, i1 %b) {
  %v1 = sext i1 %b to i32
  ret i32 %v1
}
