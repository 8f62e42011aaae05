; backstop-format: 1
; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
; expect: native 0: passes
; expect: LLVM 16: passes
; expect: LLVM 19: passes
; expect: LLVM 22: passes
; RUN: backstop replay %s

; Arguments on the stack below a dynamic alloca, and copies with no stated alignment.
%bytes = type { [5 x i8] }

declare i32 @many(ptr, i32, i64, i64, i64, i32)
declare void @by_value(ptr byval(%bytes), ptr byval({ i64, i32 }))

define i32 @below_dynamic(i32 %n, i64 %a) {
  %count = and i32 %n, 63
  %p = alloca i32, i32 %count
  %r = call i32 @many(ptr %p, i32 %n, i64 %a, i64 1, i64 %a, i32 %count)
  %s = add i32 %r, %n
  ret i32 %s
}

define void @copies(ptr align 8 %p, ptr align 8 %q) {
  call void @by_value(ptr byval(%bytes) %p, ptr byval({ i64, i32 }) %q)
  ret void
}
