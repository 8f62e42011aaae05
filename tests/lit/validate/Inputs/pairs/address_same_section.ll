; VERDICT: proved
; A section moves as a whole.
target triple = "hexagon-unknown-linux-musl"
@a = global i32 1
@b = global i32 2
define ptr @f() {
  ret ptr @b
}
