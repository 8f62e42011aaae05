; VERDICT: refuted
; The linker moves each entry by itself, and the array has two.
target triple = "hexagon-unknown-linux-musl"
@g = unnamed_addr constant [2 x i32] [i32 1, i32 2]
define ptr @f() {
  ret ptr @g
}
