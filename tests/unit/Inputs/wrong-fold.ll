; wrong-fold-code.ll differs from this on so few inputs that no test finds one.
define i1 @f(i32 %x) {
  %odd = or i32 %x, 1
  %rest = urem i32 %odd, 1000003
  %r = icmp eq i32 %rest, 0
  ret i1 %r
}
