; VERDICT: refuted
; Free padding excuses no lane.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  store <3 x i1> <i1 true, i1 false, i1 poison>, ptr %p
  ret void
}
