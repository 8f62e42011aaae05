; VERDICT: refuted
; No function names the wrong global.
target triple = "hexagon-unknown-linux-musl"
@t = global i32 1
define i32 @f(i32 %x) {
  ret i32 %x
}
