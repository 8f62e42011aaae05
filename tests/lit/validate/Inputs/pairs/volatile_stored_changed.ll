; VERDICT: refuted
; The store of another value is dropped.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  %v = load volatile i32, ptr %p
  %w = add i32 %v, 1
  store i32 %w, ptr %p
  ret void
}
