; VERDICT: proved
; The callee cannot see what the argument points to.
target triple = "hexagon-unknown-linux-musl"
declare void @g() nounwind willreturn
define void @f(ptr noalias %p) {
  store i32 1, ptr %p
  call void @g()
  ret void
}
