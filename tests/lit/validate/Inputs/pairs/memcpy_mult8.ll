; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %d, ptr %s) {
  call void @llvm.memcpy.p0.p0.i32(ptr align 8 %d, ptr align 8 %s, i32 44, i1 false)
  ret void
}
