; VERDICT: refuted
; A lane that is not picked may lie on no page.
target triple = "hexagon-unknown-linux-musl"
define <2 x i32> @f(<2 x i32> %else, <2 x i32> %c, ptr %p) {
  %m = icmp ne <2 x i32> %c, zeroinitializer
  %r = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 4 %p, <2 x i1> %m, <2 x i32> %else)
  ret <2 x i32> %r
}
