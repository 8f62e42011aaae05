define i32 @f(i32 %a, i32 %b) {
  %rest = urem i32 %a, %b
  %r = add i32 %rest, %a
  ret i32 %r
}
