; VERDICT: refuted
; Is wrong where the stack lies low.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  ret i32 %x
}
