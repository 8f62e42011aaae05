; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; The stack pointer is written just before the frame is freed, which writes it too.
declare void @use(ptr)

define void @f(i32 %n) {
  %saved = call ptr @llvm.stacksave.p0()
  %count = and i32 %n, 255
  %p = alloca i8, i32 %count
  call void @use(ptr %p)
  call void @llvm.stackrestore.p0(ptr %saved)
  ret void
}
