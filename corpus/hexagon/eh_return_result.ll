; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv62 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the result: expected 0x0, got 0x1
; signature: wrong result
; counterexample: {"arguments": {"a": "0x200ba001", "b": "0x00000000", "c": "0x0"}, "expected": "0x0", "actual": "0x1"}
; qemu: confirmed
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv62 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; it selects S2_tstbit_i C2_bitsclri J2_jumpt J2_jump S2_storeri_io C2_muxii; at -O0 -O1 -O2 -O3
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.eh.return
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.eh.return
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.eh.return
; expect: native 0: undecided
; RUN: backstop replay %s

; A function that has llvm.eh.return restores r0 to r3 on its plain return too, over the result.
target triple = "hexagon-unknown-linux-musl"

declare void @llvm.eh.return.i32(i32, ptr)

define i1 @f(ptr %a, i32 %b, i1 %c) {
entry:
  br i1 %c, label %block1, label %block2

block1:
  call void @llvm.eh.return.i32(i32 %b, ptr %a)
  unreachable

block2:
  ret i1 %c
}
