; VERDICT: refuted
; A constructor is not listed.
target triple = "hexagon-unknown-linux-musl"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @f, ptr null }]
define void @f() {
  ret void
}
