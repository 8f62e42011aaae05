; VERDICT: proved
; A long integer.
target triple = "hexagon-unknown-linux-musl"
@t = global i256 -2
define ptr @f() {
  ret ptr @t
}
