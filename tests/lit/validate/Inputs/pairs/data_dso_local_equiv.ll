; VERDICT: refuted
; A relative pointer has lost its relocation.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
@t = constant i32 sub (i32 ptrtoint (ptr dso_local_equivalent @g to i32), i32 ptrtoint (ptr @t to i32))
define i32 @f() {
  %v = load i32, ptr @t
  ret i32 %v
}
