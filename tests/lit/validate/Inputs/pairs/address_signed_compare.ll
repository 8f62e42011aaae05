; VERDICT: refuted
; Two addresses are compared with their signs.
target triple = "hexagon-unknown-linux-musl"
@t = external global [8 x i32], align 4
@u = external global i32
define zeroext i1 @f() {
  %c = icmp ugt ptr @t, @u
  ret i1 %c
}
