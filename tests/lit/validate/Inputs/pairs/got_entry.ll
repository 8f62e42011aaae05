; VERDICT: proved
; The entry holds the address.
target triple = "hexagon-unknown-linux-musl"
@a = external global i32
define ptr @f() {
  ret ptr @a
}
