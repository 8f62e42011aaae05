define float @f(float %a, float %b, float %x, float %y) {
  %c = fcmp ult float %a, %b
  %r = select i1 %c, float %x, float %y
  ret float %r
}
