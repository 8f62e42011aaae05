define float @f(float %a, float %b, ptr %count) {
  store i32 1, ptr %count
  %less = fcmp olt float %a, %b
  %least = select i1 %less, float %a, float %b
  ret float %least
}
