; VERDICT: refuted
; The four bits above an i12 are stored as they come.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p, i32 %x) {
  %t = trunc i32 %x to i12
  store i12 %t, ptr %p
  ret void
}
