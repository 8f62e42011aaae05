; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: f
; verdict: crashed
; reason: Cannot select: i32 = udiv
; signature: Cannot select: i32 = udiv
; llc: faulty-llc -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; cause: lowering, selection or another pass that always runs; at -O0 -O1 -O2 -O3
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: crashed: Cannot select: i32 = udiv
; RUN: backstop replay %s

target triple = "hexagon-unknown-linux-musl"

define i32 @f(i32 %a) {
  %v1 = udiv i32 0, %a
  ret i32 %v1
}
