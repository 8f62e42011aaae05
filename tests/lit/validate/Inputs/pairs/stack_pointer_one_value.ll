; VERDICT: refuted
; Is wrong at one stack pointer.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  ret i32 %x
}
