; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; expect: native 0: passes
; RUN: backstop replay %s

; A call with variable arguments, and a function that takes them.
declare i32 @print(ptr, ...)
declare void @consume(ptr)
declare void @llvm.va_start(ptr)
declare void @llvm.va_end(ptr)

define i32 @caller(ptr %format, i32 %a, double %b) {
  %r = call i32 (ptr, ...) @print(ptr %format, i32 %a, double %b)
  ret i32 %r
}

define void @callee(i32 %a, ...) {
  %list = alloca [3 x ptr]
  call void @llvm.va_start(ptr %list)
  call void @consume(ptr %list)
  call void @llvm.va_end(ptr %list)
  ret void
}
