; VERDICT: refuted
; The object runs a function at start-up that the IR does not.
target triple = "hexagon-unknown-linux-musl"
define void @f() {
  ret void
}
