; VERDICT: refuted
; The linker orders the table as it likes.
target triple = "hexagon-unknown-linux-musl"
@a = external global i32
@b = external global i32
define ptr @f() {
  ret ptr @b
}
