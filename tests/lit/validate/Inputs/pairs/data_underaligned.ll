; VERDICT: refuted
; A global is less aligned than it asks.
target triple = "hexagon-unknown-linux-musl"
@pad = global i64 0, align 8
@t = global i32 1, align 8
define i32 @f() {
  %v = load i32, ptr @t
  ret i32 %v
}
