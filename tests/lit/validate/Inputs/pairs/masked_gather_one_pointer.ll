; VERDICT: refuted
; The lanes need not be neighbours.
target triple = "hexagon-unknown-linux-musl"
define <2 x i32> @f(<2 x i32> %else, <2 x i32> %c, <2 x ptr> %p) {
  %m = icmp ne <2 x i32> %c, zeroinitializer
  %r = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> align 4 %p, <2 x i1> %m, <2 x i32> %else)
  ret <2 x i32> %r
}
