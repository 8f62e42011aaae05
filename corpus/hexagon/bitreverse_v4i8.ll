; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; The expansion needs a <4 x i8> shift that has no rule.
define i32 @f(i32 %a) {
  %x = bitcast i32 %a to <4 x i8>
  %s = call <4 x i8> @llvm.bitreverse.v4i8(<4 x i8> %x)
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

declare <4 x i8> @llvm.bitreverse.v4i8(<4 x i8>)
