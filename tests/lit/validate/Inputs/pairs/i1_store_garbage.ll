; VERDICT: refuted
; Stores 0xff for true, while loads count on 0 or 1.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p, i32 %a, i32 %b) {
  %c = icmp eq i32 %a, %b
  store i1 %c, ptr %p
  ret void
}
