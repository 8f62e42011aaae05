; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: crashed: Cannot select: intrinsic %llvm.hexagon.C2.cmpgtui
; expect: LLVM 19: crashed: Cannot select: intrinsic %llvm.hexagon.C2.cmpgtui
; expect: LLVM 22: crashed: Cannot select: intrinsic %llvm.hexagon.C2.cmpgtui
; expect: native 0: undecided
; RUN: backstop replay %s

; No rule takes an unsigned immediate from 2^31 up, though an extender holds it and clang allows it.
target triple = "hexagon-unknown-linux-musl"

declare i32 @llvm.hexagon.C2.cmpgtui(i32, i32)

define i32 @f(i32 %a) {
  %r = call i32 @llvm.hexagon.C2.cmpgtui(i32 %a, i32 -2147483648)
  ret i32 %r
}
