; VERDICT: unknown
; The first store must be made before the assembly.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p, i32 %x) {
  store i32 1, ptr %p
  call void asm sideeffect "", "~{memory}"()
  store i32 %x, ptr %p
  ret void
}
