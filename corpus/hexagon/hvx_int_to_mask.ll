; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvxv67,+hvx-length128b -O2
; expect: LLVM 16: crashed: Cannot select: v64i1 = bitcast
; expect: LLVM 19: crashed: Cannot select: v64i1 = bitcast
; expect: LLVM 22: refuted: wrong code in the lowering of bitcast to an HVX mask
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x0000000000000002"}, "memory": [{"address": "@g", "bytes": "00 00 00 00 00 00 00 00", "after_calls": 0}], "expected": "0x00000000ffff0000", "actual": "0x0000000000ff0000"}

; A true lane sets the mask bit of only one of its bytes.
@g = global <32 x i32> zeroinitializer, align 128

define i64 @f(i64 %a) {
  %c = bitcast i64 %a to <64 x i1>
  %s = sext <64 x i1> %c to <64 x i16>
  store volatile <64 x i16> %s, ptr @g
  %r = load volatile i64, ptr @g
  ret i64 %r
}
