; VERDICT: proved
; A store of a struct leaves undef between its fields.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  store {i8, i32} {i8 1, i32 2}, ptr %p, align 4
  ret void
}
