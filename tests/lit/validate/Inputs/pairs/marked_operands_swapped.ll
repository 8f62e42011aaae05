; VERDICT: refuted
; The outputs are taken for each other.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %a, i32 %b) {
  %r = call { i32, i32 } asm "\22backstop.asm 0 ${:uid} $0,$1,$2,$3,$4\22:nop\0D\22backstop.end ${:uid}\22:", "=&r,=r,1,{r6},i"(i32 %a, i32 %b, i32 7)
  %x = extractvalue { i32, i32 } %r, 0
  %y = extractvalue { i32, i32 } %r, 1
  %z = sub i32 %x, %y
  ret i32 %z
}
