; backstop-format: 2
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvx-length128b -O2
; expect: LLVM 16: crashed: Cannot select: v32i1 = bitcast
; expect: LLVM 19: crashed: Cannot select: v32i1 = bitcast
; expect: LLVM 22: refuted: wrong code in the lowering of load of an HVX mask
; expect: native 0: passes
; RUN: backstop replay %s

; The load becomes one of an integer and a bitcast, as in hvx_i32_to_mask.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr %a, ptr %b) {
  %m = load <32 x i1>, ptr %a, align 1
  %r = zext <32 x i1> %m to <32 x i32>
  store <32 x i32> %r, ptr %b, align 128
  ret void
}
