; VERDICT: refuted
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr dereferenceable(8) align 4 %p, i32 %x) {
  %c = icmp eq i32 %x, 0
  br i1 %c, label %rd, label %ok
rd:
  %v = load volatile i32, ptr %p
  ret i32 %v
ok:
  ret i32 0
}
