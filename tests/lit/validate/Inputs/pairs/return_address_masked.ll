; VERDICT: refuted
; Clears low bits of the return address.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  ret i32 %x
}
