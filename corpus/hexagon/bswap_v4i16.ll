; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; No rule for a byte swap of <4 x i16>.
define i64 @f(i64 %a) {
  %x = bitcast i64 %a to <4 x i16>
  %s = call <4 x i16> @llvm.bswap.v4i16(<4 x i16> %x)
  %r = bitcast <4 x i16> %s to i64
  ret i64 %r
}

declare <4 x i16> @llvm.bswap.v4i16(<4 x i16>)
