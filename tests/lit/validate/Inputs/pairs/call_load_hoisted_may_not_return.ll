; VERDICT: refuted
; That call may never return.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(read) nounwind
define i32 @f(ptr %p) {
  call void @g()
  %v = load i32, ptr %p
  ret i32 %v
}
