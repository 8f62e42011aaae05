define void @f(<2 x float> %a, <2 x float> %b, ptr %out) {
  %less = fcmp ult <2 x float> %a, %b
  store <2 x i1> %less, ptr %out
  ret void
}
