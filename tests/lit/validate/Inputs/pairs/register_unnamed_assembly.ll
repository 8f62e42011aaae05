; VERDICT: refuted
; Assembly beside it does not excuse borrowing a reserved register.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
define i32 @f(i32 %x) "target-features"="+reserved-r19" {
  call void @g()
  call void asm sideeffect "", ""()
  ret i32 %x
}
