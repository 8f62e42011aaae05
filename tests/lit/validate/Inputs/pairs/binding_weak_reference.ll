; VERDICT: refuted
; The linker would not fetch it from a library, and leave it null.
target triple = "hexagon-unknown-linux-musl"
@g = external global i32
define ptr @f() {
  ret ptr @g
}
