; VERDICT: refuted
; The lanes are right, but a load with a bitcast to i2 counts on clear padding.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  store <2 x i1> <i1 true, i1 false>, ptr %p
  ret void
}
