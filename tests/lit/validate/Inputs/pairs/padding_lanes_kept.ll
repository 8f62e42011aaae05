; VERDICT: unknown
; The padding is set. A load that counts on it would get poison, by the last lane.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  store <3 x i1> <i1 1, i1 0, i1 poison>, ptr %p
  ret void
}
