; VERDICT: proved
; A store of undef may be dropped.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  store i1 undef, ptr %p
  ret void
}
