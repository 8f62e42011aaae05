define i32 @wrong(i32 %a, ptr %p) {
  %b = load i32, ptr %p
  %r = xor i32 %a, %b
  ret i32 %r
}

define i32 @crash(i32 %a, i32 %b) {
  %r = udiv i32 %a, %b
  ret i32 %r
}
