; VERDICT: refuted
; umin(undef, 5) yields 1000.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %r = call i32 @llvm.umin.i32(i32 undef, i32 5)
  ret i32 %r
}
