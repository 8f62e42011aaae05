; VERDICT: proved
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %d, ptr %s) {
  call void @llvm.memcpy.p0.p0.i32(ptr align 1 %d, ptr align 1 %s, i32 40, i1 false)
  ret void
}
