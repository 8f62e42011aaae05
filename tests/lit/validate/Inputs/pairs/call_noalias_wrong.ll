; VERDICT: refuted
; The value kept is another.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
define i32 @f(ptr noalias %p) {
  store i32 1, ptr %p
  call void @g()
  %v = load i32, ptr %p
  ret i32 %v
}
