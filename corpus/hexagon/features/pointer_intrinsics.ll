; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; A masked pointer, and a question that a backend must answer itself.
define ptr @masked(ptr %p) {
  %r = call ptr @llvm.ptrmask.p0.i32(ptr %p, i32 -16)
  ret ptr %r
}

define i1 @known() {
  %r = call i1 @llvm.is.constant.i32(i32 3)
  ret i1 %r
}

declare ptr @llvm.ptrmask.p0.i32(ptr, i32)
declare i1 @llvm.is.constant.i32(i32)
