; VERDICT: refuted
; It is read from where it was not stored.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(float %x) {
  %pair = call { float, i32 } @llvm.frexp.f32.i32(float %x)
  %r = extractvalue { float, i32 } %pair, 1
  ret i32 %r
}
