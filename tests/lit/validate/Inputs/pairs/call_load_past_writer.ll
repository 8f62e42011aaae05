; VERDICT: refuted
; A load moves past a call that frees nothing, but writes.
target triple = "hexagon-unknown-linux-musl"
declare void @g() nofree nosync
define i32 @f(ptr %p) {
  %v = load i32, ptr %p
  call void @g()
  ret i32 %v
}
