; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; A local with more alignment than the stack has.
declare void @consume(ptr)

define void @aligned(i32 %a) {
  %p = alloca i32, align 64
  store i32 %a, ptr %p
  call void @consume(ptr %p)
  ret void
}
