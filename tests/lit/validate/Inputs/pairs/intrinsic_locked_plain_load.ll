; VERDICT: refuted
; The load makes no reservation.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p, i32 %a) {
  %old = call i32 @llvm.hexagon.L2.loadw.locked(ptr %p)
  %new = add i32 %old, %a
  %r = call i32 @llvm.hexagon.S2.storew.locked(ptr %p, i32 %new)
  ret i32 %r
}
