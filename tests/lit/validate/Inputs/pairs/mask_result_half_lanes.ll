; VERDICT: refuted
; The caller may test either bit of a lane.
target triple = "hexagon-unknown-linux-musl"
define <4 x i1> @f(<4 x i16> %a, <4 x i16> %b) {
  %r = icmp eq <4 x i16> %a, %b
  ret <4 x i1> %r
}
