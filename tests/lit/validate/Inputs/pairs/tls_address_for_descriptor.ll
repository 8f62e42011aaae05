; VERDICT: refuted
; The routine is given an entry that holds an address.
target triple = "hexagon-unknown-linux-musl"
@t = external global i32
define ptr @f() {
  ret ptr @t
}
