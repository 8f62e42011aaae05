; VERDICT: proved
; The types differ, and the callee touches no memory.
target triple = "hexagon-unknown-linux-musl"
declare void @g() memory(none) nounwind
define i32 @f(ptr %p, ptr %q) {
  store float 0.0, ptr %p, !tbaa !3
  call void @g()
  %v = load i32, ptr %q, !tbaa !4
  store i32 %v, ptr %q, !tbaa !4
  ret i32 %v
}
!0 = !{!"root"}
!1 = !{!"float", !0, i64 0}
!2 = !{!"int", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
