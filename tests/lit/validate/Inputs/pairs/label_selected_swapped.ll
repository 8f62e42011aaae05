; VERDICT: refuted
; The jump goes the other way.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  %is_zero = icmp eq i32 %x, 0
  %target = select i1 %is_zero, ptr blockaddress(@f, %one), ptr blockaddress(@f, %two)
  indirectbr ptr %target, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}
