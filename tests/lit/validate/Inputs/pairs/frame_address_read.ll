; VERDICT: unsupported
; The IR does not say what a frame holds.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  %r = load i32, ptr %frame
  ret i32 %r
}
