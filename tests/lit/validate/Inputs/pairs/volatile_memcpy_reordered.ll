; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr noalias %d, ptr noalias %s, ptr noalias %go) {
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %d, ptr align 4 %s, i32 4, i1 true)
  store volatile i32 1, ptr %go
  ret void
}
