target triple = "hexagon-unknown-linux-musl"

define i32 @f(i32 %a, i32 %b) {
  %low = urem i32 %a, 8
  %r = sub i32 %low, %b
  ret i32 %r
}
