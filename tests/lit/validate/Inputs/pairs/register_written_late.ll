; VERDICT: refuted
; The read comes first.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  call void @llvm.write_register.i32(metadata !0, i32 %x)
  %r = call i32 @llvm.read_register.i32(metadata !0)
  ret i32 %r
}
!0 = !{!"p1"}
