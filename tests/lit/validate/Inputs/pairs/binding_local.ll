; VERDICT: refuted
; Other modules cannot reach the global.
target triple = "hexagon-unknown-linux-musl"
@g = global i32 1
define ptr @f() {
  ret ptr @g
}
