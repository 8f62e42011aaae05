; VERDICT: refuted
; The load takes the stored value.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p) {
  store i32 1, ptr %p
  call void asm sideeffect "\22backstop.asm 0 ${:uid} \22:nop\0D\22backstop.end ${:uid}\22:", "~{memory}"()
  %r = load i32, ptr %p
  ret i32 %r
}
