; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: refuted
; reason: the number of volatile accesses that match the IR's, in order: expected 0x00001, got 0x00000
; signature: wrong volatile access
; counterexample: {"arguments": {"a": "0x00000000", "b": "0x00000000", "c": "0x00000000"}, "expected": "0x00001", "actual": "0x00000"}
; qemu: not observable
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: the pass 'hexagon-widen-stores', by -opt-bisect-limit; -disable-store-widen avoids it; at -O1 -O2 -O3
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: refuted: wrong volatile access from the pass 'hexagon-widen-stores'
; expect: native 0: passes
; RUN: backstop replay %s

; A volatile store of a word is merged with the plain store beside it.
target triple = "hexagon-unknown-linux-musl"

@g = global [1024 x i8] zeroinitializer, align 128

define void @f(float %a, i32 %b, i32 %c) {
  store volatile float %a, ptr @g, align 4
  store i32 %b, ptr getelementptr (i8, ptr @g, i32 4), align 4
  store i32 %c, ptr getelementptr (i8, ptr @g, i32 8), align 2
  ret void
}
