; VERDICT: refuted
; The callee may give the memory another type.
target triple = "hexagon-unknown-linux-musl"
declare void @g() nounwind
define i32 @f(ptr %p, ptr %q) {
  %v = load i32, ptr %q, !tbaa !4
  call void @g()
  store float 0.0, ptr %p, !tbaa !3
  ret i32 %v
}
!0 = !{!"root"}
!1 = !{!"float", !0, i64 0}
!2 = !{!"int", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
