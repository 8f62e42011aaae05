; VERDICT: proved
; It is in the caller's frame record.
target triple = "hexagon-unknown-linux-musl"
define ptr @f() {
  %r = call ptr @llvm.returnaddress(i32 1)
  ret ptr %r
}
