; VERDICT: unknown
; The first store may be to a device.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p, i32 %x) {
  call void asm sideeffect "memw($0+#0) = #1\0Amemw($0+#0) = $1", "r,r,~{memory}"(ptr %p, i32 %x)
  ret void
}
