; VERDICT: refuted
; A thread-local is loaded by absolute address.
target triple = "hexagon-unknown-linux-musl"
@t = thread_local global i32 5
define i32 @f() {
  %p = call ptr @llvm.threadlocal.address.p0(ptr @t)
  %v = load i32, ptr %p
  ret i32 %v
}
