; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Cannot select: i1 = mulhs
; signature: Cannot select: i1 = mulhs
; llc: llc-22 -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: crashed: Cannot select: i1 = mulhs
; expect: LLVM 19: crashed: Cannot select: i1 = mulhs
; expect: LLVM 22: crashed: Cannot select: i1 = mulhs
; expect: native 0: passes
; RUN: backstop replay %s

; The expansion makes a high multiply of i1, which is left legal and has no rule.
target triple = "hexagon-unknown-linux-musl"

define i1 @f(i1 %a) {
  %v1 = call i1 @llvm.smul.fix.sat.i1(i1 %a, i1 %a, i32 0)
  ret i1 %v1
}

declare i1 @llvm.smul.fix.sat.i1(i1, i1, i32 immarg)
