; VERDICT: refuted
; Loads count on the padding of an i1.
target triple = "hexagon-unknown-linux-musl"
@t = global i1 true
define ptr @f() {
  ret ptr @t
}
