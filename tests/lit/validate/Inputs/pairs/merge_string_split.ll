; VERDICT: refuted
; The linker moves each string by itself, and the array has two.
target triple = "hexagon-unknown-linux-musl"
@g = unnamed_addr constant [4 x i8] c"a\00b\00"
define ptr @f() {
  ret ptr @g
}
