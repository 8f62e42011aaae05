define float @f(float %a, float %b, ptr %count) {
  store i32 1, ptr %count
  %difference = fsub float %a, %b
  ret float %difference
}
