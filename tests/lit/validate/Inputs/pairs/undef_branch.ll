; VERDICT: proved
; A branch on undef is undefined behaviour.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  %z = icmp eq i32 %x, 0
  br i1 %z, label %yes, label %open
open:
  %c = icmp ult i32 undef, %x
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}
