; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of a mask as bits
; expect: LLVM 19: refuted: wrong code in the lowering of a mask as bits
; expect: LLVM 22: refuted: wrong code in the lowering of a mask as bits
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {}, "memory": [{"address": "@g", "bytes": "05", "after_calls": 0}], "expected": "0x0000ffff0000ffff", "actual": "0x0000000000ff00ff"}

; Four packed mask bits in memory are not spread to one lane each.
@g = global <4 x i1> <i1 true, i1 false, i1 true, i1 false>

define i64 @f() {
  %v = load volatile <4 x i1>, ptr @g
  %s = sext <4 x i1> %v to <4 x i16>
  %r = bitcast <4 x i16> %s to i64
  ret i64 %r
}
