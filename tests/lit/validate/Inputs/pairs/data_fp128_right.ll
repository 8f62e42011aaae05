; VERDICT: proved
; A long float.
target triple = "hexagon-unknown-linux-musl"
@t = global fp128 0xL00000000000000003FFF000000000000
define ptr @f() {
  ret ptr @t
}
