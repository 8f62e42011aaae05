; VERDICT: refuted
; This is the function's own.
target triple = "hexagon-unknown-linux-musl"
define ptr @f() {
  %r = call ptr @llvm.returnaddress(i32 1)
  ret ptr %r
}
