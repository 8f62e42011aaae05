; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv67,+hvx-length128b -O2
; expect: LLVM 16: refuted: wrong code in the lowering of bitcast of an HVX mask
; expect: LLVM 19: refuted: wrong code in the lowering of bitcast of an HVX mask
; expect: LLVM 22: refuted: wrong code in the lowering of bitcast of an HVX mask
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000002"}, "memory": [{"address": "@g", "bytes": "00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00", "after_calls": 0}], "expected": "0x00000001", "actual": "0x0000000f"}

; Each lane of the mask yields four result bits instead of one.
@g = global <32 x i32> zeroinitializer, align 128

define i32 @f(i32 %a) {
  store volatile i32 %a, ptr @g
  %v = load volatile <32 x i32>, ptr @g
  %c = icmp ne <32 x i32> %v, zeroinitializer
  %r = bitcast <32 x i1> %c to i32
  ret i32 %r
}
