define void @f(ptr %out, i32 %a, i16 %n) {
  %wide = zext i16 %n to i32
  %r = ashr i32 %a, %wide
  %more = add i32 %r, 1
  store i32 %more, ptr %out
  ret void
}
