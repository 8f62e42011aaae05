; VERDICT: refuted
; The input is two bytes on.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p, ptr %q) {
  call void asm "\22backstop.asm 0 ${:uid} $0,$1\22:nop\0D\22backstop.end ${:uid}\22:", "=*m,*m"(ptr elementtype(i32) %p, ptr elementtype(i16) %q)
  ret void
}
