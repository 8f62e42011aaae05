; VERDICT: refuted
; Memd on a global aligned to 4.
target triple = "hexagon-unknown-linux-musl"
@a = global i32 0, align 4
@t = global [2 x i32] [i32 1, i32 2], align 4
define i64 @f() {
  %v = load i64, ptr @t, align 4
  ret i64 %v
}
