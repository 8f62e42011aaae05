define i1 @f(i32 %x) {
  ret i1 false
}
