; VERDICT: refuted
; The object reads a copy of its own.
target triple = "hexagon-unknown-linux-musl"
@g = external global i32
define i32 @f() {
  %v = load i32, ptr @g
  ret i32 %v
}
