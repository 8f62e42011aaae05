; VERDICT: refuted
; An uninitialised byte excuses no other in a wider load.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i8 %x) {
  %a = alloca i32
  store i8 %x, ptr %a
  %v = load i32, ptr %a
  ret i32 %v
}
