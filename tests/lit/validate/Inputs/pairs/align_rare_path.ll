; VERDICT: refuted
; An alloca aligned to 32 gets no realignment, on a rare path.
target triple = "hexagon-unknown-linux-musl"
declare void @g(ptr)
define void @f(i32 %x) {
  %a = alloca [32 x i8], align 32
  %c = icmp eq i32 %x, 12345
  br i1 %c, label %y, label %n
y:
  call void @g(ptr %a)
  ret void
n:
  ret void
}
