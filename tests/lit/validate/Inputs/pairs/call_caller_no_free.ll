; VERDICT: proved
; The caller promises that nothing frees them.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
define i32 @f(ptr dereferenceable(4) align 4 %p) nofree nosync {
  call void @g()
  ret i32 0
}
