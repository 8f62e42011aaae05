; VERDICT: proved
; A dynamic alloca of any size.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr)
define void @f(i32 %n) {
  %a = alloca i8, i32 %n, align 8
  call void @g(ptr %a)
  ret void
}
