; VERDICT: refuted
; The linker may part two entries.
target triple = "hexagon-unknown-linux-musl"
define i32 @f() {
  ret i32 2
}
