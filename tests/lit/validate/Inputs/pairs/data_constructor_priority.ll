; VERDICT: refuted
; It would run too late.
target triple = "hexagon-unknown-linux-musl"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 101, ptr @f, ptr null }]
define void @f() {
  ret void
}
