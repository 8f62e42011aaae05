; VERDICT: refuted
; They are read before they are overwritten.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(write) nounwind
define i32 @f(ptr %p) {
  store i32 2, ptr %p
  call void @g()
  %v = load i32, ptr %p
  store i32 1, ptr %p
  ret i32 %v
}
