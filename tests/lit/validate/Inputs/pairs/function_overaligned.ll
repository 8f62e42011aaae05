; VERDICT: refuted
; The function asks for an alignment that it does not have.
target triple = "hexagon-unknown-linux-musl"
define void @f() align 64 {
  ret void
}
