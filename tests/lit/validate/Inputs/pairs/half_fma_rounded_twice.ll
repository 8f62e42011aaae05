; VERDICT: refuted
; Rounding to float and then to half is wrong only where the product is a tie.
target triple = "hexagon-unknown-linux-musl"
define i16 @f(i16 %a, i16 %b) {
  %x = bitcast i16 %a to half
  %y = bitcast i16 %b to half
  %r = call half @llvm.fma.f16(half %x, half %y, half 0xH0001)
  %bits = bitcast half %r to i16
  ret i16 %bits
}
