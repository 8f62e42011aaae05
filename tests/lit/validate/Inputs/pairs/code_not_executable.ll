; VERDICT: refuted
; The function lies in a section that cannot be executed.
target triple = "hexagon-unknown-linux-musl"
define void @f() {
  ret void
}
