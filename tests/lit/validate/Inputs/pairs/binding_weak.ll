; VERDICT: refuted
; Another object's global of that name would take the place of this one.
target triple = "hexagon-unknown-linux-musl"
@g = internal global i32 1
define ptr @f() {
  ret ptr @g
}
