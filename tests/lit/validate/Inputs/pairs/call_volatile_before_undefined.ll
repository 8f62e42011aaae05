; VERDICT: unknown
; No proof moves undefined behaviour above a volatile access.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(read) nounwind willreturn
define void @f(ptr %p, i32 %x) {
  %z = icmp eq i32 %x, 0
  br i1 %z, label %stop, label %done
stop:
  store volatile i32 1, ptr %p
  call void @g()
  unreachable
done:
  ret void
}
