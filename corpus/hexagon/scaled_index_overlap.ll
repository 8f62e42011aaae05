; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code after the pass 'Hexagon Packetizer'
; expect: LLVM 19: refuted: wrong code after the pass 'Hexagon Packetizer'
; expect: LLVM 22: refuted: wrong code from the pass 'hexagon-packetizer': load
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000029", "b": "0x0019"}, "registers": {"r1": "0xbafd0019"}, "memory": [{"address": "@g+72", "bytes": "00 00 00 00 00 00 00 00", "after_calls": 0}], "expected": "0x0019000000000000", "actual": "0x0000000000000000"}

; A store and a later load share a packet though they overlap: both have one index, with other scales.
target triple = "hexagon-unknown-linux-musl"

@g = global [256 x i8] zeroinitializer, align 8

define i64 @f(i32 %a, i16 %b) {
  %i = and i32 %a, 15
  %p = getelementptr inbounds [2 x i8], ptr getelementptr inbounds (i8, ptr @g, i32 60), i32 %i
  store i16 %b, ptr %p, align 2
  %q = getelementptr inbounds [8 x i8], ptr @g, i32 %i
  %r = load i64, ptr %q, align 8
  ret i64 %r
}
