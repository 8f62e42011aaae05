; VERDICT: refuted
; A pointer names the wrong symbol.
target triple = "hexagon-unknown-linux-musl"
@a = external global i32
@t = global ptr @a
define ptr @f() {
  ret ptr @t
}
