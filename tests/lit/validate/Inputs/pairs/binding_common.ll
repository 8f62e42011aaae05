; VERDICT: refuted
; Another object's global of that name would share its bytes.
target triple = "hexagon-unknown-linux-musl"
@g = internal global i32 0
define ptr @f() {
  ret ptr @g
}
