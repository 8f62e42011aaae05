define void @f(<2 x i16> %a, <2 x i16> %b, ptr %out) {
  %r = xor <2 x i16> %a, %b
  store <2 x i16> %r, ptr %out
  ret void
}
