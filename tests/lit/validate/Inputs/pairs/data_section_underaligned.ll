; VERDICT: refuted
; The section is less aligned than its global.
target triple = "hexagon-unknown-linux-musl"
@t = global i32 1, align 8
define ptr @f() {
  ret ptr @t
}
