; VERDICT: proved
; A predicate is the low byte of a word.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %a, i32 %b) {
  %p = call i32 @llvm.hexagon.C2.cmpgei(i32 %a, i32 100000)
  %r = call i32 @llvm.hexagon.C2.and(i32 %p, i32 %b)
  ret i32 %r
}
