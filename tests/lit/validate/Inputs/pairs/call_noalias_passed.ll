; VERDICT: refuted
; It can, if it is given the pointer.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr captures(none))
define i32 @f(ptr noalias %p) {
  store i32 1, ptr %p
  call void @g(ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}
