; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Updates that wrap, and one of a float.
define i32 @up(ptr %p, i32 %limit) {
  %r = atomicrmw uinc_wrap ptr %p, i32 %limit monotonic
  ret i32 %r
}

define i8 @down(ptr %p, i8 %limit) {
  %r = atomicrmw udec_wrap ptr %p, i8 %limit acq_rel
  ret i8 %r
}

define float @sum(ptr %p, float %a) {
  %r = atomicrmw fadd ptr %p, float %a monotonic
  ret float %r
}
