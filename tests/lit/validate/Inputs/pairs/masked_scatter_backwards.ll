; VERDICT: refuted
; Where the pointers are equal, the highest lane stays.
target triple = "hexagon-unknown-linux-musl"
define void @f(<2 x i32> %v, <2 x i32> %c, <2 x ptr> %p) {
  %m = icmp ne <2 x i32> %c, zeroinitializer
  call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> %v, <2 x ptr> align 4 %p, <2 x i1> %m)
  ret void
}
