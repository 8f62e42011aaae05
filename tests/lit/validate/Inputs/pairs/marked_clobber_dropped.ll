; VERDICT: refuted
; Assembly with side effects is left out.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %a) {
  call void asm sideeffect "\22backstop.asm 0 ${:uid} \22:nop\0D\22backstop.end ${:uid}\22:", "~{r0}"()
  ret i32 %a
}
