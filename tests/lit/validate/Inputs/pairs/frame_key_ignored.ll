; VERDICT: refuted
; The saved return address is scrambled with the frame key.
target triple = "hexagon-unknown-linux-musl"
define void @f() {
  ret void
}
