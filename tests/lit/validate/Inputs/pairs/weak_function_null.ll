; VERDICT: refuted
; The null test of a weak function is dropped.
target triple = "hexagon-unknown-linux-musl"
declare extern_weak void @w()
define void @f() {
  %c = icmp eq ptr @w, null
  br i1 %c, label %n, label %y
y:
  tail call void @w()
  ret void
n:
  ret void
}
