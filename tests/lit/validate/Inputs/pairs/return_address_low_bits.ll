; VERDICT: proved
; The return address is a multiple of 4.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  ret i32 %x
}
