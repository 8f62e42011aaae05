; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvx-length128b -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Cannot select: v128i1,ch = load
; signature: Cannot select: v128i1,ch = load
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -mattr=+hvx-length128b -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: v128i1,ch = load
; expect: LLVM 19: crashed: Cannot select: v128i1,ch = load
; expect: LLVM 22: crashed: Cannot select: v128i1,ch = load
; expect: native 0: passes
; RUN: backstop replay %s

; The same bug as hvx_load_v32i1.
target triple = "hexagon-unknown-linux-musl"

define void @f(ptr %a) {
  %v1 = load volatile <128 x i1>, ptr %a, align 16
  ret void
}
