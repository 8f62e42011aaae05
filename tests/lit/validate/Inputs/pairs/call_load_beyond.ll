; VERDICT: refuted
; The load is past the bytes that were dereferenceable.
target triple = "hexagon-unknown-linux-musl"
declare void @g() nosync
define i32 @f(ptr dereferenceable(4) align 4 %p) {
  call void @g()
  ret i32 0
}
