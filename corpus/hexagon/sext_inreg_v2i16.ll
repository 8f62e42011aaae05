; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Cannot select: v2i16 = sign_extend_inreg
; signature: Cannot select: v2i16 = sign_extend_inreg
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: v2i16 = sign_extend_inreg
; expect: LLVM 19: crashed: Cannot select: v2i16 = sign_extend_inreg
; expect: LLVM 22: crashed: Cannot select: v2i16 = sign_extend_inreg
; expect: native 0: passes
; RUN: backstop replay %s

; No rule extends the sign of each byte within a <2 x i16>.
target triple = "hexagon-unknown-linux-musl"

define <2 x i16> @f(<2 x i16> %a) {
  %v1 = trunc <2 x i16> %a to <2 x i8>
  %v2 = sext <2 x i8> %v1 to <2 x i16>
  ret <2 x i16> %v2
}
