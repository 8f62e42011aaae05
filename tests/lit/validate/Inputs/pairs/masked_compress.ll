; VERDICT: proved
; The picked lanes are stored side by side.
target triple = "hexagon-unknown-linux-musl"
define void @f(<2 x i32> %v, <2 x i32> %c, ptr %p) {
  %m = icmp ne <2 x i32> %c, zeroinitializer
  call void @llvm.masked.compressstore.v2i32(<2 x i32> %v, ptr align 4 %p, <2 x i1> %m)
  ret void
}
