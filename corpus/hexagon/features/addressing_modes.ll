; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; An offset, a scaled index, a post-increment, an unaligned load and a prefetch.
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)

define i32 @indexed(ptr %p, i32 %i) {
  %a = getelementptr i32, ptr %p, i32 %i
  %b = getelementptr i32, ptr %p, i32 100
  call void @llvm.prefetch.p0(ptr %b, i32 0, i32 3, i32 1)
  %x = load i32, ptr %a
  %y = load i32, ptr %b
  %r = add i32 %x, %y
  ret i32 %r
}

define ptr @post_increment(ptr %p, i16 %a) {
  store i16 %a, ptr %p
  %next = getelementptr i16, ptr %p, i32 1
  ret ptr %next
}

define i32 @unaligned(ptr %p) {
  %r = load i32, ptr %p, align 1
  ret i32 %r
}
