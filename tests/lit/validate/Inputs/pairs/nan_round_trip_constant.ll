; VERDICT: proved
; The same, of a constant.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %x = bitcast i32 2141192193 to float
  %e = fpext float %x to double
  %t = fptrunc double %e to float
  %r = bitcast float %t to i32
  ret i32 %r
}
