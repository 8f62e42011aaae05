; VERDICT: proved
; The start goes in the CS register of the modifier.
target triple = "hexagon-unknown-linux-musl"
define ptr @f(ptr %p, i32 %m, i32 %v, ptr %start) {
  %r = call ptr @llvm.hexagon.S2.storeri.pci(ptr %p, i32 4, i32 %m, i32 %v, ptr %start)
  ret ptr %r
}
