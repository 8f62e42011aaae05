; VERDICT: proved
; Whatever a register holds may stand for undef.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %r = call i32 @llvm.umin.i32(i32 undef, i32 5)
  ret i32 %r
}
