; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong volatile access in the lowering of a mask as bits
; expect: LLVM 19: refuted: wrong volatile access in the lowering of a mask as bits
; expect: LLVM 22: refuted: wrong volatile access in the lowering of a mask as bits
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"p": "0x200bf000"}, "memory": [{"address": "0x200bf000", "bytes": "00", "after_calls": 0}], "expected": "0x00001", "actual": "0x00000"}

; A volatile load of a mask is dropped if nothing uses it.
define void @f(ptr %p) {
  %v = load volatile <8 x i1>, ptr %p, align 1
  ret void
}
