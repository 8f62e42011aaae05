; VERDICT: proved
; The lanes go through pointers that cannot be equal.
target triple = "hexagon-unknown-linux-musl"
define void @f(<2 x i32> %v, <2 x i32> %c, ptr noalias %a, ptr noalias %b) {
  %m = icmp ne <2 x i32> %c, zeroinitializer
  %low = insertelement <2 x ptr> poison, ptr %a, i32 0
  %p = insertelement <2 x ptr> %low, ptr %b, i32 1
  call void @llvm.masked.scatter.v2i32.v2p0(<2 x i32> %v, <2 x ptr> align 4 %p, <2 x i1> %m)
  ret void
}
