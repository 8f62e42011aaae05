; VERDICT: refuted
; llvm.is.fpclass sees a denormal, in any mode.
target triple = "hexagon-unknown-linux-musl"
define i1 @f(float %x) "denormal-fp-math"="preserve-sign" {
  %r = call i1 @llvm.is.fpclass.f32(float %x, i32 144)
  ret i1 %r
}
