; VERDICT: refuted
; Without a frame, r30 is the caller's.
target triple = "hexagon-unknown-linux-musl"
define ptr @f() {
  %r = call ptr @llvm.frameaddress.p0(i32 0)
  ret ptr %r
}
