; VERDICT: unknown
; Another thread may free them.
target triple = "hexagon-unknown-linux-musl"
declare void @g() nofree
define i32 @f(ptr dereferenceable(4) align 4 %p) {
  call void @g()
  ret i32 0
}
