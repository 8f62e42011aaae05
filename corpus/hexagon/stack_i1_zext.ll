; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: memory at the return, at 0x20086000: expected 0x00000000, got 0x00000034
; signature: wrong memory
; counterexample: {"arguments": {"a": "0x0", "b": "0x0000000000000000", "c": "0x0", "d": "0x0", "e": "0x0", "f": "0x20086000"}, "registers": {"r0": "0x7e0f74b6", "r4": "0xfacd3be4", "r5": "0xd675c2f4", "sp+0": "0xda6c5734"}, "address": "0x20086000", "expected": "0x00000000", "actual": "0x00000034"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: the pass 'hexagon-isel', by -opt-bisect-limit; it selects A2_andir L2_loadrub_io L2_loadri_io S2_storeri_io A2_tfrsi; at -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of an i1 argument on the stack
; expect: LLVM 19: refuted: wrong code in the lowering of an i1 argument on the stack
; expect: LLVM 22: refuted: wrong code in the lowering of an i1 argument on the stack
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as stack_i1_sext.
target triple = "hexagon-unknown-linux-musl"

define i64 @f(i1 %a, i64 %b, i1 %c, i1 %d, i1 %e, ptr %f) {
  %v1 = zext i1 %e to i32
  store i32 %v1, ptr %f, align 4
  %v2 = zext i1 %a to i64
  ret i64 %v2
}
