; VERDICT: refuted
; The callee may change it.
target triple = "hexagon-unknown-linux-musl"
declare void @g()
define i32 @f(i32 %x) "target-features"="+reserved-r19" {
  call void @llvm.write_register.i32(metadata !0, i32 %x)
  call void @g()
  %r = call i32 @llvm.read_register.i32(metadata !0)
  ret i32 %r
}
!0 = !{!"r19"}
