; VERDICT: unsupported
; The object brings its own division routine, which is wrong.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %a, i32 %b) {
  %v = udiv i32 %a, %b
  ret i32 %v
}
