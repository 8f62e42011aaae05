; VERDICT: proved
; Each lane's NaN passes through two operations.
target triple = "hexagon-unknown-linux-musl"
define <2 x float> @f(<2 x float> %x) {
  %m = fmul <2 x float> %x, splat (float 1.0)
  %r = fsub <2 x float> %m, zeroinitializer
  ret <2 x float> %r
}
