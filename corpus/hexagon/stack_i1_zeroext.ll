; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result, which is zeroext: expected 0x00000000, got 0x00000034
; signature: wrong extension
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x0000000000000000", "c": "0x0000000000000000", "d": "0x0"}, "registers": {"sp+0": "0xda6c5734"}, "expected": "0x00000000", "actual": "0x00000034"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: the pass 'hexagon-isel', by -opt-bisect-limit; it selects L2_loadrub_io; at -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of an i1 argument on the stack
; expect: LLVM 19: refuted: wrong code in the lowering of an i1 argument on the stack
; expect: LLVM 22: refuted: wrong code in the lowering of an i1 argument on the stack
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as stack_i1_sext.
target triple = "hexagon-unknown-linux-musl"

define zeroext i1 @f(float %a, double %b, double %c, i1 %d) {
  ret i1 %d
}
