; VERDICT: unknown
; The store is dropped, which is right if memory holds what the load found.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  %v = load volatile i32, ptr %p
  store i32 %v, ptr %p
  ret void
}
