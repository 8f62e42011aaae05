; VERDICT: refuted
; A defined byte beside uninitialised ones is not passed.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr byval(i32) align 4)
define void @f(i8 %a) {
  %s = alloca i32
  store i8 %a, ptr %s
  call void @g(ptr byval(i32) align 4 %s)
  ret void
}
