; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  call void @llvm.memset.p0.i32(ptr align 4 %p, i8 0, i32 8, i1 true)
  store i32 5, ptr %p
  ret void
}
