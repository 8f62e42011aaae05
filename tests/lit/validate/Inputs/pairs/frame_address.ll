; VERDICT: proved
; It is that of the function's frame record.
target triple = "hexagon-unknown-linux-musl"
define ptr @f() {
  %r = call ptr @llvm.frameaddress.p0(i32 0)
  ret ptr %r
}
