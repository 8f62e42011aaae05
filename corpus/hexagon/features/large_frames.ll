; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Frames on each side of what allocframe can encode, and a large aligned one.
declare void @use(ptr, ptr)

define void @just_fits(i32 %a) {
  %small = alloca i32
  %large = alloca [16368 x i8], align 8
  store i32 %a, ptr %small
  call void @use(ptr %large, ptr %small)
  ret void
}

define i32 @too_large(i32 %a) {
  %small = alloca i32
  %large = alloca [16384 x i8], align 8
  store i32 %a, ptr %small
  call void @use(ptr %large, ptr %small)
  %r = load i32, ptr %small
  ret i32 %r
}

define i32 @megabyte(i32 %a) {
  %small = alloca i32
  %large = alloca [1048576 x i8], align 64
  store i32 %a, ptr %small
  call void @use(ptr %large, ptr %small)
  %r = load i32, ptr %small
  ret i32 %r
}
