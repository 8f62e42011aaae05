; VERDICT: refuted
; The halves change places.
target triple = "hexagon-unknown-linux-musl"
define i64 @f() {
  %r = call i64 @llvm.readcyclecounter()
  ret i64 %r
}
