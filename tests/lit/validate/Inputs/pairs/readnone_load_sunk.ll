; VERDICT: proved
; A load moves past a memory(none) call.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(none) nounwind
define i32 @f(ptr %p) {
  %v = load i32, ptr %p
  call void @g()
  ret i32 %v
}
