; VERDICT: proved
; A stored i1 is 0 or 1.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p, i1 %c) {
  store i1 %c, ptr %p
  ret void
}
