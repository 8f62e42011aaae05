; VERDICT: refuted
; A defined byte beside a poison one is not passed.
target triple = "hexagon-unknown-linux-musl"
%S = type {i8, i8, i16}
declare void @g(ptr byval(%S) align 4)
define void @f(i8 %a) {
  %s = alloca %S, align 4
  %v = insertvalue %S poison, i8 %a, 0
  store %S %v, ptr %s, align 4
  call void @g(ptr byval(%S) align 4 %s)
  ret void
}
