; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.vector.insert
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.vector.insert
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.vector.insert
; expect: native 0: passes
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "<0x0000, 0x0000, 0x0000, 0x0000>", "b": "<0x0002, 0x0000>"}, "expected": "<0x0000, 0x0000, 0x0002, 0x0000>", "actual": "<0x0000, 0x0000, 0x0000, 0x0000>"}

; A short vector is not put into the upper half of a longer one.
define <4 x i16> @f(<4 x i16> %a, <2 x i16> %b) {
  %r = call <4 x i16> @llvm.vector.insert.v4i16.v2i16(<4 x i16> %a, <2 x i16> %b, i64 2)
  ret <4 x i16> %r
}

declare <4 x i16> @llvm.vector.insert.v4i16.v2i16(<4 x i16>, <2 x i16>, i64)
