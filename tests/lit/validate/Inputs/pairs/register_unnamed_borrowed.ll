; VERDICT: refuted
; The callee may read a reserved register, though this function does not.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
define i32 @f(i32 %x) "target-features"="+reserved-r19" {
  call void @g()
  ret i32 %x
}
