; VERDICT: refuted
; An address is extended with its sign.
target triple = "hexagon-unknown-linux-musl"
@t = external global [8 x i32], align 4
define i64 @f() {
  ret i64 ptrtoint (ptr @t to i64)
}
