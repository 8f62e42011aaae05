; VERDICT: refuted
; A null pointer has a relocation.
target triple = "hexagon-unknown-linux-musl"
@t = global ptr null
define ptr @f() {
  ret ptr @t
}
