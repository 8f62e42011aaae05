; VERDICT: refuted
; Restoring the pair undoes what the callee wrote.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
define i32 @f(i32 %x) "target-features"="+reserved-r19" {
  call void @g()
  ret i32 %x
}
