; VERDICT: proved
; The named arguments move down, to make room for the saved registers.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr)
define void @f(ptr byval([2 x i32]) align 8 %named, i64 %a, i64 %b, ...) {
  call void @g(ptr %named)
  ret void
}
