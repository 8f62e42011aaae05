; VERDICT: proved
; The other three bytes are free.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i8 %x) {
  %a = alloca i32
  store i8 %x, ptr %a
  %v = load i32, ptr %a
  ret i32 %v
}
