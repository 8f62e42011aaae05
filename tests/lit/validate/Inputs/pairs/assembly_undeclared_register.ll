; VERDICT: unsupported
; The text writes a register that its constraints do not name, so no backend is to blame.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %a) {
  call void asm sideeffect "r0 = #0", ""()
  ret i32 %a
}
