; VERDICT: refuted
; The halves of an address come from two symbols.
target triple = "hexagon-unknown-linux-musl"
@t = external global [8 x i32], align 4
@u = external global i32
define i32 @f() {
  %v = load i32, ptr getelementptr (i8, ptr @t, i32 8), align 4
  ret i32 %v
}
