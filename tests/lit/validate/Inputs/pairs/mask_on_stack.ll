; VERDICT: proved
; On the stack a mask lies as it does in a pair.
target triple = "hexagon-unknown-linux-musl"
define i1 @f(i64 %a, i64 %b, i64 %c, <4 x i1> %m) {
  %r = extractelement <4 x i1> %m, i32 3
  ret i1 %r
}
