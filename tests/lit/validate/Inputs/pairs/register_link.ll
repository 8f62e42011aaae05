; VERDICT: proved
; With no call, it is the return address.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  %r = call i32 @llvm.read_register.i32(metadata !0)
  ret i32 %r
}
!0 = !{!"lr"}
