; VERDICT: refuted
; This is the other counter.
target triple = "hexagon-unknown-linux-musl"
define i64 @f() {
  %r = call i64 @llvm.readcyclecounter()
  ret i64 %r
}
