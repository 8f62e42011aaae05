; VERDICT: refuted
; Its own initialiser may not be the one.
target triple = "hexagon-unknown-linux-musl"
@w = weak constant i32 7
define i32 @f() {
  %v = load i32, ptr @w
  ret i32 %v
}
