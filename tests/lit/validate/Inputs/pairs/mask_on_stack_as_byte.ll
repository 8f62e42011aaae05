; VERDICT: refuted
; The caller does not store a predicate register.
target triple = "hexagon-unknown-linux-musl"
define i1 @f(i64 %a, i64 %b, i64 %c, <4 x i1> %m) {
  %r = extractelement <4 x i1> %m, i32 3
  ret i1 %r
}
