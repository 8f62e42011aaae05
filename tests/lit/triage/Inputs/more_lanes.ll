@out = global <4 x i16> zeroinitializer

define void @f(<4 x i16> %a, <4 x i16> %b) {
  %r = xor <4 x i16> %a, %b
  store <4 x i16> %r, ptr @out
  ret void
}
