; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: clobbered register in the lowering of inline assembly
; expect: LLVM 19: refuted: clobbered register in the lowering of inline assembly
; expect: LLVM 22: refuted: clobbered register in the lowering of inline assembly
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {}, "expected": "0x77c997a7", "actual": "0x00000000"}

; A clobber of a register pair, spelled as clang spells it, is ignored. LLVM knows r17:16 as d8.
target triple = "hexagon-unknown-linux-musl"

define void @f() {
  call void asm sideeffect "r17:16 = #0", "~{r17:16}"()
  ret void
}
