; VERDICT: refuted
; The callee gets the place where they were.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr)
define void @f(ptr byval([2 x i32]) align 8 %named, i64 %a, i64 %b, ...) {
  call void @g(ptr %named)
  ret void
}
