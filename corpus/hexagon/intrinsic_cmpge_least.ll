; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: refuted: wrong code in the lowering of llvm.hexagon.C2.cmpgei
; expect: LLVM 19: refuted: wrong code in the lowering of llvm.hexagon.C2.cmpgei
; expect: LLVM 22: refuted: wrong code in the lowering of llvm.hexagon.C2.cmpgei
; expect: native 0: undecided
; RUN: backstop replay %s
; counterexample: {"arguments": {"a": "0x00000000"}, "expected": "0x000000ff", "actual": "0x00000000"}

; x >= INT_MIN becomes x > INT_MIN - 1, which wraps.
target triple = "hexagon-unknown-linux-musl"

declare i32 @llvm.hexagon.C2.cmpgei(i32, i32)

define i32 @f(i32 %a) {
  %r = call i32 @llvm.hexagon.C2.cmpgei(i32 %a, i32 -2147483648)
  ret i32 %r
}
