; VERDICT: proved
; Dereferenceable bytes are loaded after a nofree nosync call.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
define i32 @f(ptr dereferenceable(4) align 4 %p, i32 %x) nofree nosync {
  call void @g() nofree nosync
  %c = icmp eq i32 %x, 0
  br i1 %c, label %rd, label %ok
rd:
  %v = load i32, ptr %p
  ret i32 %v
ok:
  ret i32 0
}
