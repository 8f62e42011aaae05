; VERDICT: refuted
; Another object may define the alias.
target triple = "hexagon-unknown-linux-musl"
@g = constant i32 7
@a = weak alias i32, ptr @g
define i32 @f() {
  %v = load i32, ptr @a
  ret i32 %v
}
