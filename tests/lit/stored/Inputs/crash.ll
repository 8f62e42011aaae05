; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; backend: LLVM 22.1.8
; function: crash
; verdict: crashed
; reason: Cannot select: i32 = udiv
; signature: Cannot select: i32 = udiv
; llc: faulty-llc -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 -hexagon-small-data-threshold=0 %s
; RUN: backstop validate -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2 %s

target triple = "hexagon-unknown-linux-musl"

define i32 @crash(i32 %a) {
  %v1 = udiv i32 0, %a
  ret i32 %v1
}
