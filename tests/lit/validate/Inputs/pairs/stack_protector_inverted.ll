; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr)
define void @f() ssp {
  %a = alloca [16 x i8], align 8
  call void @g(ptr %a)
  ret void
}
