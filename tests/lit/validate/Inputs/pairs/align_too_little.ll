; VERDICT: refuted
; It is realigned to 16 only.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr)
define void @f() {
  %a = alloca [32 x i8], align 32
  call void @g(ptr %a)
  ret void
}
