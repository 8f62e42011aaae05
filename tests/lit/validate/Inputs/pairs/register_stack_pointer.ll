; VERDICT: proved
; It is one of the values that the code has in the register.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %r = call i32 @llvm.read_register.i32(metadata !0)
  ret i32 %r
}
!0 = !{!"sp"}
