; VERDICT: proved
; Only the lanes that the mask picks are stored.
target triple = "hexagon-unknown-linux-musl"
define void @f(<2 x i32> %v, <2 x i32> %c, ptr %p) {
  %m = icmp ne <2 x i32> %c, zeroinitializer
  call void @llvm.masked.store.v2i32.p0(<2 x i32> %v, ptr align 8 %p, <2 x i1> %m)
  ret void
}
