; VERDICT: proved
; A relative pointer.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
@t = constant i32 sub (i32 ptrtoint (ptr dso_local_equivalent @g to i32), i32 ptrtoint (ptr @t to i32))
define ptr @f() {
  ret ptr @t
}
