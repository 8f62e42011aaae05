define i32 @shift(i32 %a, i32 %b) {
  %sum = add i32 %a, %b
  %r = ashr i32 %sum, 3
  ret i32 %r
}

define i32 @difference(i32 %a, i32 %b) {
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @remainder(i32 %a) {
  %r = urem i32 %a, 8
  ret i32 %r
}

define i32 @quotient(i32 %a) {
  %r = udiv i32 %a, 8
  ret i32 %r
}

define i32 @plain(i32 %a, i32 %b) {
  %r = xor i32 %a, %b
  ret i32 %r
}
