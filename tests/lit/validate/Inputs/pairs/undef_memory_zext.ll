; VERDICT: refuted
; Uninitialised memory is a value of the loaded type.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %a = alloca i8
  %v = load i8, ptr %a
  %r = zext i8 %v to i32
  ret i32 %r
}
