; VERDICT: unknown
; The model gives the instruction nothing to do.
target triple = "hexagon-unknown-linux-musl"
define void @f() {
  call void asm sideeffect "syncht", ""()
  ret void
}
