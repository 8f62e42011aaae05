; VERDICT: refuted
; Equal operands count.
target triple = "hexagon-unknown-linux-musl"
define i1 @f(float %x, float %y) strictfp {
  %r = call i1 @llvm.experimental.constrained.fcmp.f32(float %x, float %y, metadata !"oge", metadata !"fpexcept.strict")
  ret i1 %r
}
