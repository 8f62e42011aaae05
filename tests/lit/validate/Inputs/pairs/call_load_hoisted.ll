; VERDICT: proved
; A load moves above a call that returns and only reads.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(read) nounwind willreturn
define i32 @f(ptr %p) {
  call void @g()
  %v = load i32, ptr %p
  ret i32 %v
}
