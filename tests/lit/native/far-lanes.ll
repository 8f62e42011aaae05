; The verifier lets these indexes pass, since their low bits are in range. The results are poison.
; RUN: backstop validate %s --backend native | FileCheck %s
; CHECK: 2 functions: 2 proved

define <2 x i32> @extract(<4 x i32> %v) {
  %r = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %v, i64 1152921504606846976)
  ret <2 x i32> %r
}

define <4 x i32> @insert(<4 x i32> %v, <2 x i32> %part) {
  %r = call <4 x i32> @llvm.vector.insert.v4i32.v2i32(<4 x i32> %v, <2 x i32> %part, i64 4294967296)
  ret <4 x i32> %r
}
