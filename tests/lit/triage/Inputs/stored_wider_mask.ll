@out = global i8 0

define void @f(<4 x i16> %a) {
  %odd = trunc <4 x i16> %a to <4 x i1>
  store <4 x i1> %odd, ptr @out
  ret void
}
