; VERDICT: proved
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p, i32 %x) {
  %c = icmp eq i32 %x, 0
  br i1 %c, label %die, label %ok
die:
  store volatile i32 1, ptr %p
  unreachable
ok:
  ret void
}
