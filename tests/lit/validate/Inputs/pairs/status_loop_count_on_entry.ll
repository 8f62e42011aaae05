; VERDICT: refuted
; Only loop0 clears the count that makes endloop0 set p3.
target triple = "hexagon-unknown-linux-musl"
define i32 @f(i32 %x) {
  ret i32 %x
}
