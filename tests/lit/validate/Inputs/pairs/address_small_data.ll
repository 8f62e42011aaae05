; VERDICT: proved
; An address from GP.
target triple = "hexagon-unknown-linux-musl"
@t = external global [8 x i32], align 4
define i32 @f() {
  %v = load i32, ptr getelementptr (i8, ptr @t, i32 8), align 4
  ret i32 %v
}
