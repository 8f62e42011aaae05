; VERDICT: proved
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr align 4 noundef %p, i8 zeroext %v) {
  %o = atomicrmw xchg ptr %p, i8 %v monotonic
  ret void
}
