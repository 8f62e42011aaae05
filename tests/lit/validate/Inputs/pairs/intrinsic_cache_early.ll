; VERDICT: refuted
; It is written back before the store.
target triple = "hexagon-unknown-linux-musl"
define void @f(ptr %p) {
  store i32 1, ptr %p
  call void @llvm.hexagon.Y2.dccleana(ptr %p)
  ret void
}
