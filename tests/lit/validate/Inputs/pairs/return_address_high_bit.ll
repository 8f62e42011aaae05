; VERDICT: refuted
; Clears the top bit of the return address.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  ret i32 %x
}
