define internal i32 @first() noinline {
  ret i32 1
}

define internal i32 @second() noinline {
  ret i32 2
}

define i32 @calls() {
  %r = tail call i32 @first()
  ret i32 %r
}
