; VERDICT: proved
; So a load need not mask it.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p) {
  %v = load i1, ptr %p
  %r = zext i1 %v to i32
  ret i32 %r
}
