; VERDICT: refuted
; It is not.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(ptr %p, i32 %m) {
  %r = call { i32, ptr } @llvm.hexagon.L2.loadrub.pbr(ptr %p, i32 %m)
  %v = extractvalue { i32, ptr } %r, 0
  ret i32 %v
}
