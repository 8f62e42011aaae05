; VERDICT: unsupported
; A locked load could be the intrinsic's or an atomic operation's.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p) {
  fence seq_cst
  %r = call i32 @llvm.hexagon.L2.loadw.locked(ptr %p)
  ret i32 %r
}
