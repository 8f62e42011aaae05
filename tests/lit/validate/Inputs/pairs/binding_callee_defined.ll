; VERDICT: refuted
; The object calls a function of its own.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
define void @f() {
  tail call void @g()
  ret void
}
