; VERDICT: refuted
; The callee may write its result before it reads its last argument.
target triple = "hexagon-unknown-linux-musl"
declare {i64,i64} @g(i64,i64,i64)
define i32 @f(i64 %a) { %r = call {i64,i64} @g(i64 undef,i64 undef,i64 %a)
 ret i32 0 }
