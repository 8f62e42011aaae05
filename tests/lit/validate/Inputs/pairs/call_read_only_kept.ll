; VERDICT: proved
; A value is kept across a call that only reads.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(read)
define i32 @f(ptr %p) {
  %a = load i32, ptr %p
  call void @g()
  %v = load i32, ptr %p
  ret i32 %v
}
