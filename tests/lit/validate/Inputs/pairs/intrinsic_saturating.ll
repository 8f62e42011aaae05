; VERDICT: proved
; The first argument is Rt.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %a, i32 %b) {
  %r = call i32 @llvm.hexagon.A2.subsat(i32 %a, i32 %b)
  ret i32 %r
}
