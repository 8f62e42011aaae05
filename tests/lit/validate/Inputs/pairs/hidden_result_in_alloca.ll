; VERDICT: refuted
; The callee may write its result before it reads the alloca.
target triple = "hexagon-unknown-linux-musl"
declare {i32,i32,i32} @g(ptr)
define i32 @f() { %a = alloca [3 x i32]
 %r = call {i32,i32,i32} @g(ptr %a)
 %v = extractvalue {i32,i32,i32} %r, 0
 ret i32 %v }
