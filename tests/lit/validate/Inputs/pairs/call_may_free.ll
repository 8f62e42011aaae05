; VERDICT: unknown
; Dereferenceable bytes are loaded after a call that may free them.
target triple = "hexagon-unknown-linux-musl"
declare void @g() nosync
define i32 @f(ptr dereferenceable(4) align 4 %p) {
  call void @g()
  ret i32 0
}
